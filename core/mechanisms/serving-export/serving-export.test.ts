import { expect, test } from "vitest";
import { follow } from "@/core/diagnosis/follow";
import { HUB } from "@/core/fleet/reader";
import { readyEndpoints } from "@/core/objects/slices";
import { multiClusterService } from "@/lab/shapes/karmada";
import { causesOf, ID, NOW, scene } from "@/tests/support/scene";
import { bindingOf, set, uncarried } from "@/tests/support/scene-edits";

const exported = () =>
  scene({ mechanism: "import", consumers: [] })
    .remove(HUB, "ServiceImport")
    .remove(HUB, "ResourceBinding", bindingOf("ServiceImport"));
const ingress = (name) => ({
  kind: "MultiClusterIngress",
  metadata: { ...ID, name: "front" },
  spec: { defaultBackend: { service: { name } } },
});
const serving = () => exported().add(HUB, ingress("cart"));
const owned = () =>
  exported().edit(HUB, "ServiceExport", set("metadata", { ownerReferences: [{ kind: "Service", name: "cart" }] }));

test.each([
  ["an ingress", serving, [{ kind: "MultiClusterIngress", name: "front" }]],
  [
    "a load balancer",
    () => exported().add(HUB, multiClusterService(ID, { types: ["LoadBalancer"] }, false)),
    [{ kind: "MultiClusterService", name: "cart" }],
  ],
  ["ingresses that were not read, by its owner", () => owned().hide(HUB, ["MultiClusterIngress"]), []],
])("an export that serves %s needs no import", (_, build, serves) => {
  expect(build().report()).toMatchObject({ health: "healthy", mode: "export", serves, findings: [] });
});

test.each([
  ["an ingress for another Service", () => exported().add(HUB, ingress("other"))],
  ["an owner, and no ingress any more", owned],
])("an export with %s lacks its import", (_, build) => {
  expect(causesOf(build().diagnose())).toEqual(["import-missing"]);
});

test.each([
  ["nothing is collected", () => uncarried(serving()), "broken", "slices-not-collected@a"],
  ["every Pod was replaced", () => serving().setPods("a", 2, { first: 5 }), "broken", "slices-stale@a"],
  ["a Pod is missing", () => serving().setPods("a", 3), "degraded", "slices-stale@a"],
  ["the provider cannot be read", () => serving().hide("a"), "unknown", "cluster-unreadable@a"],
  [
    "the control plane's slices cannot be read",
    () => serving().hide(HUB, ["EndpointSlice"]),
    "unknown",
    "cluster-unreadable@karmada",
  ],
])("it is judged by its collection: %s", (_, build, health, cause) => {
  const report = build().report();
  expect([report.health, causesOf(report), report.findings[0].syncCanCure ?? false]).toEqual([health, [cause], false]);
});

test("current Works neither make an edge green nor pass for a freeze while the control plane lacks the slices", () => {
  const { health, findings, providers } = serving().remove(HUB, "EndpointSlice").report();
  expect(health).toBe("broken");
  expect(providers).toMatchObject([{ collected: 0, edge: { state: "failed", label: "0 of 2" } }]);
  expect(findings).toMatchObject([
    {
      code: "slices-not-collected",
      summary: "The Works hold the endpoints of a, but the control plane has no EndpointSlice of them.",
      fix: expect.stringContaining("It makes these slices from the Works."),
    },
  ]);
});

test.each([
  ["hold them all", serving, { state: "passed", label: "2" }],
  ["lack a Pod", () => serving().setPods("a", 3), { state: "failed", label: "2 of 3" }],
  ["cannot be read", () => serving().hide(HUB, ["EndpointSlice"]), { state: "unknown", label: "2" }],
])("a provider's edge follows the control plane's slices, which %s", (_, build, edge) => {
  expect(build().report().providers[0].edge).toEqual(edge);
});

test("it stays broken while its provider is out of sight, and recovers when the slices are collected", () => {
  const base = serving().setPods("a", 2, { first: 5 });
  let followed = null;
  const after = (seconds) => {
    followed = follow(base.fleet(), base.serviceId(), NOW + seconds * 1000, 20_000, followed ?? undefined);
    return followed.shown.health;
  };
  expect(after(0)).toBe("broken");
  base.hide("a");
  expect(after(10)).toBe("broken");
  base.reveal("a").carry();
  expect(after(20)).toBe("healthy");
});

const tableOf = (base) =>
  base.report().endpoints.map(({ address, condition, onControlPlane }) => [address, condition, onControlPlane]);
const readyAt = (base, cluster) =>
  readyEndpoints(base.fleet().read(cluster, "EndpointSlice", "shop/cart").items).map(({ address }) => address);

test("in a freeze, the table marks the new Pods as missing and lists the dead addresses, until they are collected", () => {
  const base = serving().setPods("a", 2, { first: 5 });
  const [ready, held] = [readyAt(base, "a"), readyAt(base, HUB)];
  expect(new Set([...ready, ...held]).size).toBe(4);
  expect(tableOf(base)).toEqual([
    ...ready.map((address) => [address, "ready", "missing"]),
    ...held.map((address) => [address, "gone", "stale"]),
  ]);
  expect(base.report().controlPlane).toMatchObject({ state: "failed", lines: ["0 of 2 live", "2 dead"] });
  expect(tableOf(base.carry())).toEqual(ready.map((address) => [address, "ready", "present"]));
  expect(tableOf(base.hide(HUB, ["EndpointSlice"]))).toEqual(ready.map((address) => [address, "ready", "unknown"]));
});

test.each([
  ["holds its endpoints", serving, ["2 unverified"]],
  ["holds nothing of it", () => uncarried(serving()), ["Sources not read"]],
])("with the provider out of sight, a control plane that %s claims no live count", (_, build, lines) => {
  const { controlPlane, endpoints } = build().hide("a").report();
  expect(controlPlane.lines).toEqual(lines);
  expect(controlPlane.state).not.toBe("passed");
  expect(endpoints.filter(({ verified }) => verified)).toEqual([]);
});
