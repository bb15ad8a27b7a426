import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { ensureHelm, ensurePromtool } from "@/lab/binaries/tools";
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
  const OPTIONAL = {
    "console.persistence.enabled": "true",
    "metrics.serviceMonitor.enabled": "true",
    "metrics.prometheusRule.enabled": "true",
  };
  const find = (objects, kind, part) =>
    objects.find((each) => each.kind === kind && each.metadata.name === `fairlead-${part}`);
  const deployments = () => render().filter(({ kind }) => kind === "Deployment");

  test("passes helm's lint", () => {
    const oidc = { "console.signIn": "{oidc}", "console.oidc.issuer": "https://id", "console.oidc.clientId": "a" };
    expect(run(helm, ["lint", "--strict", "deploy/chart", ...withValues({ ...oidc, ...OPTIONAL })])).toContain(
      "0 chart(s) failed",
    );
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
      [{ emptyDir: { sizeLimit: "1Gi" } }, { emptyDir: { sizeLimit: "512Mi" } }, claim].map((source) => ({
        name: "state",
        ...source,
      })),
    );
    expect(pods[0].containers[0].args).toContain("--outage-access=2h");
  });

  test("makes a claim for the consoles, and keeps them on one node unless many can mount it", () => {
    const zone = "console.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey";
    const objects = render({ ...OPTIONAL, [zone]: "zone", "console.historyRetention": "90d" });
    const { strategy, template } = find(objects, "Deployment", "console").spec;
    const claimName = find(objects, "PersistentVolumeClaim", "console").metadata.name;
    expect(template.spec.volumes).toContainEqual({ name: "state", persistentVolumeClaim: { claimName } });
    expect(template.spec.containers[0].args).toContain("--history-retention=90d");
    expect(strategy.rollingUpdate).toEqual({ maxSurge: 0, maxUnavailable: 1 });
    const matchLabels = { "fairlead.dev/claim": claimName };
    expect(template.metadata.labels).toMatchObject(matchLabels);
    expect(template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution).toEqual([
      { topologyKey: "zone" },
      { topologyKey: "kubernetes.io/hostname", labelSelector: { matchLabels } },
    ]);

    const many = render({ ...OPTIONAL, "console.persistence.accessMode": "ReadWriteMany" });
    const { spec } = find(many, "Deployment", "console");
    expect([spec.strategy, spec.template.spec.affinity]).toEqual([{ type: "RollingUpdate" }, {}]);
    expect(find(many, "PersistentVolumeClaim", "console").spec.accessModes).toEqual(["ReadWriteMany"]);
    expect(() => render({ ...OPTIONAL, "console.stateVolume.hostPath.path": "/state" })).toThrow("not both");
    expect(() => render({ ...OPTIONAL, "console.persistence.accessMode": "ReadOnlyMany" })).toThrow("accessMode");
  });

  test("has the Prometheus Operator scrape every part, and gives it the rules of deploy/alerts.yaml", () => {
    const objects = render({
      ...OPTIONAL,
      "metrics.serviceMonitor.labels.release": "one",
      "metrics.prometheusRule.labels.release": "two",
    });
    const [service, monitor, rule] = ["Service", "ServiceMonitor", "PrometheusRule"].map((kind) =>
      find(objects, kind, "metrics"),
    );
    expect([monitor.metadata.labels.release, rule.metadata.labels.release]).toEqual(["one", "two"]);
    expect(rule.spec).toEqual(parse(readFileSync("deploy/alerts.yaml", "utf8")));
    expect(service.metadata.labels).toMatchObject(monitor.spec.selector.matchLabels);
    const [{ name, targetPort }] = service.spec.ports;
    expect(monitor.spec.endpoints).toMatchObject([
      { port: name, relabelings: [{ action: "labeldrop", regex: "service" }] },
    ]);
    for (const part of ["console", "engine", "gateway"]) {
      const { metadata, spec } = find(objects, "Deployment", part).spec.template;
      expect(metadata.labels).toMatchObject(service.spec.selector);
      expect(spec.containers[0].ports.map((port) => port.name)).toContain(targetPort);
    }
  });

  test("can be given a claim and lose it again in an upgrade", async () => {
    const release = ["fairlead", "deploy/chart", "-n", "upgraded", "--kubeconfig", lab.kubeconfig];
    for (const enabled of [false, true, false]) {
      const values = withValues({ "console.persistence.enabled": enabled });
      run(helm, ["upgrade", "--install", ...release, "--kube-context", US, "--create-namespace", ...values]);
      const { spec } = await lab
        .api(US)
        .client.request("GET", objectPath("Deployment", "upgraded", "fairlead-console"));
      const state = spec.template.spec.volumes.find(({ name }) => name === "state");
      expect(["persistentVolumeClaim" in state, spec.strategy.rollingUpdate.maxSurge === 0]).toEqual([
        enabled,
        enabled,
      ]);
    }
  });

  test("is accepted by an apiserver, and its Pods by the restricted standard", async () => {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    await lab.hub.put({ kind: "Namespace", metadata: { name: "tools", labels } });
    const dryRun = (path, body) =>
      lab.hub.client.request("POST", `${path}?dryRun=All&fieldValidation=Strict`, { body });
    const accepted = [];
    for (const object of render(OPTIONAL).filter(({ apiVersion }) => !apiVersion.startsWith("monitoring."))) {
      const path = resourcePath(object.apiVersion, `${object.kind.toLowerCase()}s`, "tools");
      accepted.push((await dryRun(path, object)).metadata.name);
      if (object.kind !== "Deployment") continue;
      const { spec } = object.spec.template;
      await dryRun(resourcePath("v1", "pods", "tools"), { metadata: { name: "pod" }, spec });
    }
    expect(accepted.sort().join()).toBe(
      "fairlead-console,fairlead-console,fairlead-console,fairlead-engine,fairlead-gateway,fairlead-gateway,fairlead-metrics",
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
    expect(run(promtool, ["check", "rules", "deploy/alerts.yaml"])).toContain("SUCCESS");
    expect(run(promtool, ["test", "rules", "tests/full/alerts.yaml"])).toContain("SUCCESS");
  });

  test("use metrics that there are, and promtool finds no fault with ours", async () => {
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
    const dashboard = readFileSync("deploy/dashboard.json", "utf8");
    const exposed = ours.join("\n").match(/fairlead_\w+/g);
    expect(exposed).toEqual(expect.arrayContaining(`${rules}${dashboard}`.match(/fairlead_\w+/g)));
  });
});
