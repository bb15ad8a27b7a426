// `fairlead check` as a CI job runs it: the built command, on files, a real control plane and a snapshot.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, runFairlead } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { targets } from "@/lab/shapes/karmada";
import { folderWith } from "../support/folder";
import { EU, US, useLab } from "../support/lab";
import { mcs, service, yamlOf } from "../support/manifests";
import { grant } from "../support/roles";

const lab = useLab({ users: ["reader"] });

const offline = (...args) => runFairlead(["check", "--offline", ...args], { KUBECONFIG: "/nonexistent" });
const piped = (input, ...args) =>
  spawnSync(process.execPath, [CLI, "check", "--offline", "-f", "-", ...args], { input, encoding: "utf8" });
const briefly = ({ stdout }) =>
  JSON.parse(stdout).findings.map(({ severity, code, line }) => `${severity} ${code} ${line}`);

test("over the fleet and its snapshot it finds the same, with no right to write", async () => {
  const app = await (
    await (await lab.deploy({ pods: { [EU]: 2 } })).share({ providers: [EU], consumers: [US] })
  ).carry();
  const readAll = [{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list"] }];
  for (const cluster of [CONTROL_PLANE, EU, US]) await grant(lab.api(cluster), "reader", undefined, ...readAll);
  const declared = (providers, consumers) =>
    yamlOf([
      mcs({ providerClusters: targets(providers), consumerClusters: targets(consumers) }, { namespace: undefined }),
    ]);
  const folder = folderWith({ "sound.yaml": declared([EU], [US]), "wrong.yaml": declared([US], [EU, "useast"]) });
  const snapshot = join(folder, "fleet.tar.gz");
  expect((await lab.run("snapshot", "--out", snapshot)).code).toBe(0);

  for (const source of [
    ["--context", `reader@${CONTROL_PLANE}`],
    ["--snapshot", snapshot],
  ]) {
    const check = (file) =>
      lab.run("check", "-f", join(folder, file), "--namespace", app.id.namespace, "-o", "json", ...source);
    const [sound, wrong] = [await check("sound.yaml"), await check("wrong.yaml")];
    expect([sound.code, briefly(sound)]).toEqual([0, []]);
    expect([wrong.code, briefly(wrong)]).toEqual([
      1,
      ["error workload-not-placed 9", "info backends-not-shared 11", "error cluster-not-found 12"],
    ]);
  }
  expect((await lab.hub.get("MultiClusterService", app.id.namespace, "cart")).spec.providerClusters).toEqual([
    { name: EU },
  ]);
});

test("a folder is read as people save it, and --fail-on moves the line", async () => {
  const old = yamlOf([mcs({ range: { clusterNames: ["a"] } })]);
  const folder = folderWith({
    "app/mcs.YML": Buffer.from(`\ufeff${old.replaceAll("\n", "\r\n")}`, "utf16le"),
    "app/service.json": JSON.stringify(service()),
    "notes.yaml": "a: b: c",
    ".git/mcs.yaml": yamlOf([mcs({ types: [] })]),
  });
  const [lenient, strict] = [await offline("-f", folder), await offline("-f", folder, "--fail-on", "warning")];
  expect([lenient.code, strict.code]).toEqual([0, 1]);
  expect(lenient.stdout).toContain(`${join(folder, "app/mcs.YML")}:13: warning deprecated-fields-ignored`);
  expect(lenient.stderr).toContain("notes.yaml cannot be read. Line 1");
});

test("annotations keep text from a file out of GitHub's commands, and name Helm's template", async () => {
  const text = yamlOf([service(), { ...mcs(), "x%0A\n::error::y": 1 }]).replace(
    "---\n",
    "---\n# Source: shop/templates/mcs.yaml\n",
  );
  const file = join(folderWith({ "a,b.yaml": text }), "a,b.yaml");
  const [annotation, ...rest] = (await offline("-f", file, "-o", "github")).stdout.trimEnd().split("\n");
  expect(annotation).toMatch(/^::error file=\S+a%2Cb\.yaml,line=27,title=unknown-field [^:]+::.*x%250A ::error::y/);
  expect(rest).toEqual([expect.stringMatching(/^Checked 1 multi-cluster service/)]);
  expect(piped(text, "-o", "github").stdout).toMatch(
    /^::error file=shop\/templates\/mcs\.yaml,title=.*::Line 27 of the input/,
  );
});

test("it exits 2, and says why, when it could not check", async () => {
  const folder = folderWith({
    "chart/mcs.yaml": "kind: MultiClusterService\n{{- if .Values.x }}\nspec: {}\n",
    "ok.yaml": yamlOf([mcs()]),
  });
  const outcomes = [
    await offline("-f", join(folder, "none.yaml")),
    await offline("-f", join(folder, "chart")),
    await runFairlead(["check", "-f", join(folder, "ok.yaml")], { KUBECONFIG: join(folder, "none") }),
    { ...piped(""), code: piped("").status },
  ];
  expect(outcomes.map(({ code, stdout, stderr }) => [code, stdout, stderr])).toEqual(
    [
      /no such file/,
      /mcs\.yaml cannot be read\. Line 2.*helm template/s,
      /kubeconfig/,
      /no Kubernetes object in standard input/,
    ].map((reason) => [2, "", expect.stringMatching(reason)]),
  );
});
