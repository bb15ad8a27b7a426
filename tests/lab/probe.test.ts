// No container runs here: these tests are of the Pod's way in and out. tests/full/probe.test.ts runs its command.

import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { ANNOTATION, LABEL } from "@/core/objects/keys";
import { DeclaredApp } from "@/lab/declared-app";
import { runFairlead, startFairlead } from "@/lab/fairlead";
import { CONTROL_PLANE } from "@/lab/lab";
import { podSpec } from "@/lab/shapes/kubernetes";
import { objectPath, resourcePath } from "@/server/kube/paths";
import { pause } from "@/server/timing";
import { AP, EU, pathOf, reportFrom, US, useLab } from "../support/lab";
import { nextProbePod, probePods, reporting, setProbeState } from "../support/probe-pods";
import { bind, grantRoles } from "../support/roles";

const lab = useLab({ reacting: true });

const share = async (namespace, consumers = [US]) =>
  (await DeclaredApp.deploy(lab, { namespace, name: "cart", pods: { [EU]: 1 } })).share({ providers: [EU], consumers });

async function probe(app, ...args) {
  const { code, stdout } = await lab.run("probe", pathOf(app), "-o", "json", ...args);
  return { code, ...JSON.parse(stdout).results[0] };
}

async function probeReporting(app, outcome, { cluster = US, args = [] } = {}) {
  const [result, pod] = await Promise.all([
    probe(app, ...args),
    setProbeState(lab.api(cluster), app.id.namespace, reporting(outcome)),
  ]);
  return { ...result, pod };
}

const startProbe = (app, ...args) =>
  startFairlead(lab.processes, ["probe", pathOf(app), "--kubeconfig", lab.kubeconfig, ...args]);
const results = (namespace) => lab.hub.list("TrafficEvent", { namespace, fieldSelector: "reason=TrafficTested" });
const probeWorks = () => lab.hub.list("Work", { labelSelector: LABEL.probe });
const enforce = (api, namespace, level) =>
  api.patch("Namespace", undefined, namespace, {
    metadata: { labels: { "pod-security.kubernetes.io/enforce": level } },
  });

/** Waits until a member's admission has caught up with a change. */
function refusesPods(cluster, namespace, reason) {
  const body = { metadata: { name: "plain" }, spec: podSpec };
  const tryOne = () => lab.api(cluster).client.request("POST", `${objectPath("Pod", namespace)}?dryRun=All`, { body });
  return expect.poll(() => tryOne().then(() => "admitted", String)).toMatch(reason);
}

test("the Pod meets the restricted standard, is read while it still runs, and is removed", async () => {
  const app = await share("restricted");
  await enforce(lab.api(US), "restricted", "restricted");
  await refusesPods(US, "restricted", /violates PodSecurity/);

  const { pod, ...result } = await probeReporting(app, "answered");
  expect(result).toMatchObject({ code: 0, outcome: "passed", by: "admin", warnings: [] });
  expect(pod.spec).toMatchObject({
    automountServiceAccountToken: false,
    activeDeadlineSeconds: 90,
    containers: [{ image: expect.stringMatching(/^busybox:.*@sha256:/), resources: { limits: { memory: "64Mi" } } }],
  });
  const { clusterIP } = (await lab.api(US).get("Service", "restricted", "cart")).spec;
  const [{ status }] = await app.pods(EU);
  expect(new Set(pod.spec.containers[0].args)).toEqual(
    new Set(["cart.restricted.svc", "a", clusterIP, "80", status.podIP, "8080"]),
  );
  expect(await probePods(lab.api(US))).toEqual([]);
});

test("a dry run shows the Pod, and writes nothing", async () => {
  const app = await share("dry");
  const requests = lab.proxy.record();
  const { code, stdout } = await lab.run("probe", pathOf(app), "--dry-run", "--image", "mirror.test/busybox:1");
  expect([code, parse(stdout).spec.containers[0].image]).toEqual([0, "mirror.test/busybox:1"]);
  expect(requests.filter(({ method, path }) => method !== "GET" && !path.endsWith("reviews"))).toEqual([]);
});

test("a failure reaches a running console, its history and a snapshot, and a pass clears it", async () => {
  const app = await share("kept");
  const server = await lab.serve("--read-only", "--namespace", "kept");
  const health = async () => (await reportFrom(server, app)).health;
  const entries = async () =>
    (await (await server.get("/history")).json()).entries?.map(
      ({ type, state, problem }) => `${type} ${problem?.ending ?? state}`,
    );
  await expect.poll(health).toBe("healthy");

  expect((await probeReporting(app, "refused")).code).toBe(1);
  await expect.poll(health).toBe("degraded");
  const { problems } = await (await server.get("/problems")).json();
  expect(problems).toContainEqual(expect.objectContaining({ code: "traffic-test-failed", cluster: EU }));
  await expect.poll(entries).toContain("traffic failed");
  const out = join(lab.folder, "kept");
  await lab.run("snapshot", pathOf(app), "--out", out);
  expect((await runFairlead(["diagnose", "--snapshot", out])).stdout).toContain("Pods of eu-west refused port 8080");

  expect((await probeReporting(app, "answered")).code).toBe(0);
  await expect.poll(health).toBe("healthy");
  await expect.poll(entries).toEqual(expect.arrayContaining(["traffic failed", "traffic passed", "problem cleared"]));
});

const quota = (namespace) => ({
  kind: "ResourceQuota",
  metadata: { namespace, name: "none" },
  spec: { hard: { pods: "0" } },
});
async function fillQuota(api, namespace) {
  await api.put(quota(namespace));
  await api.patch(
    "ResourceQuota",
    namespace,
    "none",
    { status: { hard: { pods: "0" }, used: { pods: "0" } } },
    "status",
  );
}

const createIn = (api, plural, body) =>
  api.client.request("POST", resourcePath("admissionregistration.k8s.io/v1", plural), { body });

/** A webhook that cannot be called, for the Pods of one namespace. */
async function breakAdmission(api, namespace) {
  const webhook = {
    name: "pods.lab.test",
    clientConfig: { url: "https://127.0.0.1:1" },
    rules: [{ apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] }],
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
  };
  await createIn(api, "validatingwebhookconfigurations", { metadata: { name: namespace }, webhooks: [webhook] });
}

test.each([
  ["quota", US, fillQuota, "a quota leaves no room for the Pod", /exceeded quota: none/],
  ["quota-by-work", AP, fillQuota, "a quota leaves no room for the Pod", /exceeded quota: none/],
  ["admission", US, breakAdmission, "the cluster refused the Pod", /webhook "pods.lab.test"/],
])("%s: it could not test, and no network is blamed", async (namespace, cluster, obstruct, cause, detail) => {
  const app = await share(namespace, [cluster]);
  await obstruct(lab.api(cluster), namespace);
  await refusesPods(cluster, namespace, detail);
  expect(await probe(app)).toMatchObject({
    code: 2,
    outcome: "not-tested",
    summary: `Could not test from ${cluster}: ${cause}.`,
    notes: [expect.stringMatching(detail)],
  });
  expect((await lab.diagnose(app, "--member", `${AP}=${AP}`)).health).toBe("healthy");
  expect([await probePods(lab.api(cluster)), await probeWorks()]).toEqual([[], []]);
});

test("a Pod that gets no Node is given up, and removed", async () => {
  const app = await share("no-node");
  expect(await probe(app, "--timeout", "1s")).toMatchObject({
    code: 2,
    summary: "Could not test from us-east: the Pod got no Node to run on.",
  });
  expect(await probePods(lab.api(US))).toEqual([]);
});

test("a Work brings the report back, and is taken for no leftover of the service", async () => {
  const app = await share("by-work", [AP]);
  const findings = async () => (await lab.diagnose(app, "--member", `${AP}=${AP}`)).findings;
  const before = await findings();
  const testing = probe(app);
  await nextProbePod(lab.api(AP), "by-work");
  expect(await findings()).toEqual(before);
  await setProbeState(lab.api(AP), "by-work", reporting("timeout"));
  expect(await testing).toMatchObject({ code: 1, outcome: "failed", warnings: [] });
  expect([await probePods(lab.api(AP)), await probeWorks()]).toEqual([[], []]);
});

test("Ctrl-C removes the Pod and the Work, and records nothing", async () => {
  const running = startProbe(await share("cancelled", [US, AP]));
  await Promise.all([US, AP].map((cluster) => nextProbePod(lab.api(cluster), "cancelled")));
  expect(await running.stop("SIGINT")).toBe(2);
  expect(running.output()).toContain("Could not test from us-east. It was cancelled.");
  const left = [probePods(lab.api(US)), probePods(lab.api(AP)), probeWorks(), results("cancelled")];
  expect(await Promise.all(left)).toEqual([[], [], [], []]);
});

test("a Pod whose creation got no answer is removed all the same", async () => {
  const app = await share("unanswered");
  lab.proxy.delayAnswers(({ method, path }) => (method === "POST" && path.endsWith("/pods") ? 60_000 : 0));
  const testing = probe(app).finally(() => lab.proxy.delayAnswers(undefined));
  await nextProbePod(lab.api(US), "unanswered");
  lab.proxy.cutConnections();
  expect(await testing).toMatchObject({ code: 2, outcome: "not-tested" });
  expect(await probePods(lab.api(US))).toEqual([]);
});

test("a removal that fails is tried again, and named if it never works", async () => {
  const app = await share("stuck");
  onTestFinished(() => lab.proxy.refuseRequests(undefined));
  let refusals = 2;
  lab.proxy.refuseRequests(({ method }) => method === "DELETE" && refusals-- > 0);
  expect((await probeReporting(app, "answered")).warnings).toEqual([]);
  expect(await probePods(lab.api(US))).toEqual([]);
  refusals = Infinity;
  const { warnings, pod } = await probeReporting(app, "answered");
  expect(warnings).toEqual([expect.stringContaining(`The Pod stuck/${pod.metadata.name} could not be removed`)]);
  await lab.api(US).delete("Pod", "stuck", pod.metadata.name);
});

test.each([
  ["test", (app) => probe(app, "--timeout", "1s")],
  ["console", () => lab.serve()],
])("what a crash left is swept by the next %s, which spares a running test and another fleet's", async (who, sweep) => {
  const app = await share(`swept-by-${who}`, [US, AP]);
  const { namespace } = app.id;
  const names = async (cluster) =>
    (await probePods(lab.api(cluster), namespace)).map(({ metadata }) => metadata.name).sort();
  const crashed = startProbe(app);
  const exited = once(crashed.child, "exit");
  const [pod] = await Promise.all([US, AP].map((cluster) => nextProbePod(lab.api(cluster), namespace)));
  crashed.child.kill("SIGKILL");
  await exited;
  const copy = (id, activeDeadlineSeconds, owner = pod.metadata.annotations[ANNOTATION.owner]) =>
    lab.api(US).put({
      kind: "Pod",
      metadata: {
        namespace,
        name: `fairlead-probe-${id}`,
        labels: { [LABEL.probe]: id },
        annotations: { [ANNOTATION.owner]: owner },
      },
      spec: { ...pod.spec, activeDeadlineSeconds },
    });
  await Promise.all([copy("foreign", 1, "another-control-plane"), copy("running", 900)]);
  // A shorter deadline stands in for the minutes that would have to pass.
  await lab.api(US).patch("Pod", namespace, pod.metadata.name, { spec: { activeDeadlineSeconds: 1 } });
  const [{ metadata }] = await probeWorks();
  const path = resourcePath("work.karmada.io/v1alpha1", "works", metadata.namespace, metadata.name);
  const { spec } = await lab.hub.client.request("GET", path);
  spec.workload.manifests[0].spec.activeDeadlineSeconds = 1;
  await lab.hub.patch("Work", metadata.namespace, metadata.name, { spec });
  await pause(2100);

  await sweep(app);
  await expect
    .poll(() => Promise.all([names(US), names(AP), probeWorks()]))
    .toEqual([["fairlead-probe-foreign", "fairlead-probe-running"], [], []]);
  for (const name of await names(US)) await lab.api(US).delete("Pod", namespace, name);
});

test("each missing right is named, and the shipped roles are enough", async () => {
  const app = await share("rights", [US, AP]);
  await grantRoles(lab.hub, "console-control-plane");
  await grantRoles(lab.hub, "probe-control-plane");
  for (const cluster of [EU, US]) await grantRoles(lab.api(cluster), "console-member");
  await grantRoles(lab.api(US), "probe-member");
  const as = (cluster) => ["--context", `guest@${CONTROL_PLANE}`, "--cluster", cluster];
  const refusal = async (cluster) => (await probe(app, ...as(cluster))).summary.replace(/^[^.]*\. /, "");

  expect(await refusal(US)).toBe("You lack the right to create clusters/proxy us-east.");
  await bind(lab.hub, "fairlead-prober-proxy");
  expect(await refusal(US)).toBe("You lack the right to create pods in rights of us-east.");
  await bind(lab.api(US), "fairlead-prober", "rights");
  expect(await probeReporting(app, "answered", { args: as(US) })).toMatchObject({
    outcome: "passed",
    warnings: [expect.stringMatching(/^The result was not recorded.*cannot create resource "events"/)],
  });
  await bind(lab.hub, "fairlead-prober", "rights");
  expect(await refusal(AP)).toBe("You lack the right to create works in karmada-es-ap-south.");
  await bind(lab.hub, "fairlead-prober-works", "karmada-es-ap-south");
  expect(await probeReporting(app, "answered", { cluster: AP, args: as(AP) })).toMatchObject({
    outcome: "passed",
    by: "guest",
    warnings: [],
  });
  expect(await results("rights")).toHaveLength(1);
});

test.each([
  [["dry/none"], "There is no multi-cluster service dry/none."],
  [["dry/cart", "--cluster", EU], "eu-west is not a consumer of dry/cart."],
  [["dry/cart", "--image", "a b"], "Give an image's reference"],
  [["dry/cart", "--timeout", "0"], "--timeout must be at least 1s."],
])("%j is refused with its cause", async (args, message) => {
  await share("dry");
  expect(await lab.run("probe", ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
