import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { CATALOGUE } from "@/core/findings/catalogue";
import { ensureHelm, ensurePromtool } from "@/lab/binaries/deploy-tools";
import { startFairlead } from "@/lab/fairlead";
import { freePorts } from "@/lab/processes/ports";
import { objectPath, resourcePath } from "@/server/kube/paths";
import { folderWith } from "../support/folder";
import { AP, addressesIn, EU, US, useLab } from "../support/lab";

const lab = useLab();
const run = (program, args, input = "") => execFileSync(program, args, { encoding: "utf8", stdio: "pipe", input });

describe("the chart", () => {
  const helm = ensureHelm();
  const VALUES = {
    "image.repository": "fairlead",
    syncNamespaces: "{shop,team-*}",
    "console.publicUrl": "https://fairlead.example.com",
    "gateway.enabled": "true",
    "gateway.address": "gateway.example.com",
    [`members.${EU}`]: EU,
    viaWorks: `{${US},${AP}}`,
    "console.outageAccess": "2h",
  };
  const withValues = (changes) =>
    Object.entries({ ...VALUES, ...changes }).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  const render = (changes = {}) =>
    parseAllDocuments(run(helm, ["template", "fairlead", "deploy/chart", "-n", "tools", ...withValues(changes)])).map(
      (document) => document.toJS(),
    );
  const deployments = () => render().filter(({ kind }) => kind === "Deployment");

  test("passes helm's lint", () => {
    const oidc = { "console.signIn": "{oidc}", "console.oidc.issuer": "https://id", "console.oidc.clientId": "a" };
    expect(run(helm, ["lint", "--strict", "deploy/chart", ...withValues(oidc)])).toContain("0 chart(s) failed");
  });

  test.each([
    ["syncNamespaces", "null"],
    ["image.repository", ""],
    ["console.publicUrl", ""],
    ["gateway.address", ""],
    ["engine.kubeconfigSecret", "fairlead-console"],
  ])("names %s when it is %j", (key, value) => {
    expect(() => render({ [key]: value })).toThrow(new RegExp(`(Set|Give) ${key}`));
  });

  test("gives each part a state folder and the members that get Works", () => {
    const claim = { persistentVolumeClaim: { claimName: "kept" } };
    const pods = render({ "gateway.stateVolume.persistentVolumeClaim.claimName": "kept" })
      .filter(({ kind }) => kind === "Deployment")
      .map(({ spec }) => spec.template.spec);
    for (const [{ args, volumeMounts }] of pods.map(({ containers }) => containers)) {
      const { mountPath } = volumeMounts.find(({ name }) => name === "state");
      expect(args).toEqual(
        expect.arrayContaining([`--state-dir=${mountPath}`, `--via-works=${US}`, `--via-works=${AP}`]),
      );
    }
    expect(pods.map(({ volumes }) => volumes.find(({ name }) => name === "state"))).toEqual(
      [{ emptyDir: { sizeLimit: "512Mi" } }, { emptyDir: { sizeLimit: "512Mi" } }, claim].map((source) => ({
        name: "state",
        ...source,
      })),
    );
    expect(pods[0].containers[0].args).toContain("--outage-access=2h");
  });

  test("is accepted by an apiserver, and its Pods by the restricted standard", async () => {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    await lab.hub.put({ kind: "Namespace", metadata: { name: "tools", labels } });
    const dryRun = (path, body) =>
      lab.hub.client.request("POST", `${path}?dryRun=All&fieldValidation=Strict`, { body });
    const accepted = [];
    for (const object of render()) {
      accepted.push((await dryRun(objectPath(object.kind, "tools"), object)).metadata.name);
      if (object.kind !== "Deployment") continue;
      const { spec } = object.spec.template;
      await dryRun(resourcePath("v1", "pods", "tools"), { metadata: { name: "pod" }, spec });
    }
    expect(accepted.sort().join()).toBe(
      "fairlead-console,fairlead-console,fairlead-engine,fairlead-gateway,fairlead-gateway",
    );
  });

  test("gives each part arguments with which it starts and passes its probes", async () => {
    for (const { spec } of deployments()) {
      const [{ args, readinessProbe, livenessProbe }] = spec.template.spec.containers;
      const [port] = await freePorts(1);
      const here = args.map((arg) =>
        arg
          .replace("0.0.0.0", "127.0.0.1")
          .replace("/var/lib/fairlead", folderWith())
          .replace("/etc/fairlead/kubeconfig", lab.kubeconfig)
          .replace(/=(3000|9464)$/, `=${port}`),
      );
      const part = startFairlead(lab.processes, here, { FAIRLEAD_SESSION_SECRET: "s".repeat(32) });
      for (const { httpGet } of [readinessProbe, livenessProbe])
        await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}${httpGet.path}`)).status).toBe(200);
      await part.stop();
    }
  });
});

describe("the alerts", () => {
  const promtool = ensurePromtool();

  test("fire when they should, and only then", () => {
    expect(run(promtool, ["check", "rules", "deploy/alerts.yaml"])).toContain("SUCCESS: 9 rules");
    expect(run(promtool, ["test", "rules", "tests/full/alerts.yaml"])).toContain("SUCCESS");
  });

  test("use metrics and codes that there are, and promtool finds no fault with ours", async () => {
    const server = await lab.serve("--grace", "0");
    const app = await (await lab.deploy({ pods: { [EU]: 1 } })).share({
      providers: [EU],
      consumers: [US],
      gate: false,
    });
    await lab.annotate(app);
    await expect.poll(() => addressesIn(app, US)).toHaveLength(1);
    const response = await fetch(`${server.origin}/metrics`, { headers: { Authorization: `Bearer ${server.token}` } });
    const ours = (await response.text()).split("\n").filter((line) => /^(# \w+ )?fairlead_/.test(line));
    run(promtool, ["check", "metrics"], `${ours.join("\n")}\n`);

    const rules = readFileSync("deploy/alerts.yaml", "utf8");
    const exposed = ours.join("\n").match(/fairlead_\w+/g);
    expect(exposed).toEqual(expect.arrayContaining(rules.match(/fairlead_\w+/g)));
    expect(Object.keys(CATALOGUE)).toEqual(expect.arrayContaining(/code=~"(.*?)"/.exec(rules)[1].split("|")));
  });
});
