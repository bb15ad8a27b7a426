import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { causesOf, ID, scene } from "@/tests/support/scene";
import { tested, withClusterIps } from "@/tests/support/scene-traffic";
import { watch } from "@/tests/support/watcher";
import { hindered } from "./pod-status";

const HOUR_MS = 3_600_000;
const FAILED = ["traffic-test-failed@b"];
const CUT_OFF = { a: "timeout", front: "timeout" };

const watching = (options) => watch(withClusterIps(scene(options)));
const run = (watcher, fails, options) =>
  watcher.wait(5000).change((staged) => tested(staged, fails, { at: watcher.now, ...options }));
const lastHop = (watcher) => watcher.report().consumers[0].hops.at(-1).state;
const edges = (watcher) => {
  const { providers, consumers } = watcher.report();
  return Object.fromEntries([...providers, ...consumers].map(({ cluster, edge }) => [cluster, edge.test?.state]));
};

function addPort(staged) {
  const port = { name: "admin", port: 81, protocol: "TCP" };
  for (const cluster of [HUB, "a", "b"]) staged.edit(cluster, "Service", ({ spec }) => spec.ports.push(port));
  return staged.edit("a", "EndpointSlice", ({ ports }) => ports.push(port)).carry();
}

test("a failure stands until a later test passes", () => {
  const watcher = watching({ pods: { a: 2, c: 1 } });
  expect([lastHop(watcher), edges(watcher)]).toEqual(["unknown", {}]);
  run(watcher, CUT_OFF);
  expect([causesOf(watcher.shown), lastHop(watcher)]).toEqual([FAILED, "failed"]);
  expect(edges(watcher)).toEqual({ a: "failed", c: "passed", b: "failed" });
  expect(watcher.report().verdict.headline).toBe("Calls from b failed in a traffic test.");
  expect(watcher.shown.findings[0].onset).toEqual({ at: watcher.now, atLeast: true });
  run(watcher, {});
  expect([causesOf(watcher.shown), lastHop(watcher)]).toEqual([[], "passed"]);
  expect(watcher.healths()).toEqual(["healthy", "degraded", "healthy"]);
  expect(watcher.timeline()).toContainEqual("11 Cleared: traffic-test-failed in b.");
});

test.each([
  ["could not test", { ...hindered("image", ""), lookup: undefined }],
  ["went through a mesh's proxy", { sidecar: "istio-proxy" }],
  ["could not try that provider", { untried: ["a"] }],
])("a later test that %s leaves it standing", (_, observed) => {
  const watcher = run(run(watching(), CUT_OFF), {}, { observed });
  expect(causesOf(watcher.shown)).toEqual(FAILED);
});

test("a pass from another consumer leaves it standing", () => {
  const watcher = run(run(watching({ consumers: ["b", "c"] }), CUT_OFF), {}, { consumer: "c" });
  expect(watcher.report().consumers.map(({ state }) => state)).toEqual(["failed", "passed"]);
  expect(edges(watcher).a).toBe("failed");
});

test("it ends after an hour, and that is not called a cure", () => {
  const watcher = run(watching(), CUT_OFF).wait(HOUR_MS - 1);
  expect(causesOf(watcher.shown)).toEqual(FAILED);
  watcher.wait(1);
  expect([causesOf(watcher.shown), lastHop(watcher)]).toEqual([[], "unknown"]);
  expect(watcher.timeline().join()).toMatch(/No longer applies: traffic-test-failed/);
  expect(watcher.timeline().join()).not.toMatch(/Cleared/);
});

test("it ends with the last of the endpoints that it tried", () => {
  const watcher = run(watching(), CUT_OFF).change((staged) => staged.setPods("a", 2, { first: 2 }).carry());
  expect(causesOf(watcher.shown)).toEqual(FAILED);
  watcher.change((staged) => staged.setPods("a", 2, { first: 3 }).carry());
  expect([causesOf(watcher.shown), lastHop(watcher)]).toEqual([[], "unknown"]);
});

test.each([[["a"]], [["b"]], [[HUB]], [["a", "b"]]])("it stands with %j out of sight", (clusters) => {
  const watcher = run(watching(), CUT_OFF);
  for (const cluster of clusters) watcher.change((staged) => staged.hide(cluster));
  watcher.wait(60_000);
  expect(watcher.shown.findings.map(({ code }) => code)).toContain("traffic-test-failed");
  expect(watcher.healths()).toEqual(["healthy", "degraded"]);
});

test.each([
  ["its endpoints are replaced", (staged) => staged.setPods("a", 2, { first: 5 }).carry()],
  ["the consumer loses its endpoints", (staged) => staged.remove("b", "EndpointSlice")],
  ["the provider stops being ready", (staged) => staged.setReady("a", false)],
  ["the provider goes out of sight", (staged) => staged.hide("a")],
  ["the Service gets another port", addPort],
  ["another provider gets Pods", (staged) => staged.setPods("c", 1).carry()],
])("a pass no longer counts once %s", (_, change) => {
  const watcher = run(watching({ pods: { a: 2, c: 0 } }), {});
  expect(lastHop(watcher)).toBe("passed");
  watcher.wait(5000).change(change).wait(5000);
  expect(lastHop(watcher)).not.toBe("passed");
  expect(edges(watcher).b).toBeUndefined();
  expect(watcher.report().verdict.reason).not.toMatch(/has passed/);
});

test("a provider that is down is broken until its Pods answer, and again when they stop", () => {
  const watcher = run(watching(), {}).change((staged) => staged.setReady("a", false).hide("a"));
  expect(watcher.wait(30_000).shown.health).toBe("broken");
  expect(run(watcher, {}).report()).toMatchObject({
    health: "degraded",
    verdict: { reason: "a is not ready, but its Pods answered a traffic test." },
  });
  expect(run(watcher, CUT_OFF).wait(2000).report()).toMatchObject({
    health: "broken",
    verdict: { reason: "a is not ready, and calls to its Pods failed in a test." },
  });
  expect(
    run(watcher, {})
      .wait(HOUR_MS + 2000)
      .healths(),
  ).toEqual(["healthy", "broken", "degraded", "broken", "degraded", "broken"]);
});

test.each([
  ["failed", CUT_OFF],
  ["passed", {}],
])("a test that %s in one outage says nothing of the Pods in the next", (_, fails) => {
  const watcher = watching().change((staged) => staged.setReady("a", false).hide("a"));
  run(watcher, fails).wait(5000);
  watcher.change((staged) => staged.setReady("a", true).reveal("a")).wait(60_000);
  watcher.change((staged) => staged.setReady("a", false).hide("a")).wait(5000);
  expect(watcher.report().findings.find(({ code }) => code === "cluster-not-ready").summary).toBe(
    "a is not ready, so its endpoints in other clusters may be dead.",
  );
});

test("a cluster IP that fails for lack of endpoints is not blamed on kube-proxy", () => {
  const staged = tested(scene().remove("b", "EndpointSlice"), { front: "refused" });
  expect(causesOf(staged.diagnose())).not.toContainEqual(expect.stringContaining("traffic"));
  expect(staged.report().consumers[0].network.test.summary).toMatch(/which had no endpoints/);
});

test.each([
  [
    "its slices cannot be read",
    () => scene().noRoute("b"),
    /its EndpointSlices, which could not be read, are missing, or/,
  ],
  [
    "only a Pod's own Node forwards to it",
    () => scene({ pods: { b: 1 }, spec: { internalTrafficPolicy: "Local" } }),
    /internalTrafficPolicy is Local/,
  ],
  [
    "the port has no endpoint",
    () => scene({ spec: { ports: [HTTP_PORT, { name: "admin", port: 81 }] } }),
    /which had no endpoints/,
  ],
])("kube-proxy is not blamed alone where %s", (_, stage, words) => {
  expect(tested(stage(), { front: "timeout" }).report().consumers[0].network.test.summary).toMatch(words);
});

test("a refused port is the provider's fault, once for all consumers", () => {
  const staged = scene({ consumers: ["b", "c"] });
  for (const consumer of ["b", "c"]) tested(staged, { a: "refused" }, { consumer });
  expect(causesOf(staged.diagnose())).toEqual(["traffic-test-failed@a"]);
});

test("a failure is only a warning where a NetworkPolicy may have stopped the test's Pod alone", () => {
  const spec = { podSelector: { matchLabels: { role: "client" } }, policyTypes: ["Egress"], egress: [{}] };
  const staged = tested(scene().add("b", { kind: "NetworkPolicy", metadata: { ...ID, name: "wall" }, spec }), CUT_OFF);
  expect(staged.report().findings.find(({ code }) => code === "traffic-test-failed")).toMatchObject({
    severity: "warning",
    summary: expect.stringContaining("The NetworkPolicy b/wall tells Pods apart"),
  });
});

test.each(["{", "null", '{"version":2}'])("a result that reads %s is passed over", (text) => {
  const staged = tested(scene(), CUT_OFF).edit(HUB, "TrafficEvent", ({ metadata }) => {
    metadata.annotations["fairlead.dev/traffic-test"] = text;
  });
  expect(staged.diagnose().health).toBe("healthy");
});
