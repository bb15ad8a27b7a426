import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { boundWork } from "@/lab/shapes/karmada";
import { service } from "@/lab/shapes/kubernetes";
import { causesOf, ID, isCopy, isWork, scene } from "@/tests/support/scene";
import { applyPlan, holdsOf, planOf, stepsOf, synced } from "@/tests/support/scene-sync";
import { servicesNamed } from "../mechanisms/discover";

const DERIVED = "derived-cart";
const derivedIn = (base, cluster) => base.find(cluster, "Service", ({ metadata }) => metadata.name === DERIVED)[0];
const running = (base) => base.lease("fairlead-sync", 1);

/** As with PropagateDeps off: the slices are collected, and nothing follows the import. */
function withoutDependencies(options = {}) {
  const base = scene({ mechanism: "import", ...options });
  for (const consumer of base.consumers) {
    base
      .unplace("Service", DERIVED, consumer)
      .remove(consumer, "EndpointSlice", isCopy)
      .remove(HUB, "Work", (work) => isWork(consumer)(work) && !work.spec.suspendDispatching);
  }
  return base;
}

function headless() {
  const base = scene({ mechanism: "import", spec: { clusterIP: "None" } }).unplace("Service", DERIVED, "b");
  return base
    .edit(HUB, "ServiceImport", ({ spec }) => Object.assign(spec, { type: "Headless" }))
    .edit("a", "EndpointSlice", ({ endpoints }) => {
      for (const [index, each] of endpoints.entries()) each.hostname = `cart-${index}`;
    });
}

describe("where PropagateDeps is off", () => {
  test("the derived Service and its slices go to the importers alone, and the fault is covered", () => {
    const base = withoutDependencies();
    expect(causesOf(base.diagnose())).toEqual(["derived-service-not-delivered@b"]);
    expect(stepsOf(planOf(base.optIn()))).toEqual(["create Service in b", "create EndpointSlice in b"]);
    const { health, consumers, findings } = running(synced(base)).report();
    expect([health, consumers[0].usable, consumers[0].deliveredBy]).toEqual(["healthy", 2, ["Fairlead"]]);
    expect(findings.filter(({ rootCause }) => rootCause)).toMatchObject([
      { code: "derived-service-not-delivered", coveredByFairlead: true },
    ]);
    expect(planOf(base).changes).toEqual([]);
  });

  test("a gap that the engine leaves open is still an error", () => {
    const base = running(synced(withoutDependencies())).setPods("a", 3);
    expect([base.report().health, causesOf(base.diagnose())]).toEqual([
      "degraded",
      ["derived-service-not-delivered@b", "slices-stale@a"],
    ]);
  });

  test("an importer that also exports gets a copy of its own endpoints", () => {
    expect(synced(withoutDependencies({ consumers: ["a"] })).report().consumers).toMatchObject([
      { cluster: "a", usable: 2 },
    ]);
  });

  test("Karmada has the grace period first", () => {
    const base = withoutDependencies().optIn();
    expect(holdsOf(planOf(base, { graceMs: 7_200_000 }))).toEqual(["grace@b", "grace@b"]);
  });

  test("our objects are no MultiClusterService's leftovers, under either name", () => {
    const fleet = synced(withoutDependencies()).fleet();
    expect([servicesNamed(fleet, ID), servicesNamed(fleet, { ...ID, name: DERIVED })]).toEqual([
      [{ ...ID, kind: "ServiceImport" }],
      [],
    ]);
  });

  test("a MultiClusterService of the same name does not take them for its own", () => {
    const base = synced(withoutDependencies());
    base.mechanism = "mcs";
    expect(planOf(base, { intent: "stop-and-remove-services" }).changes).toEqual([]);
  });

  test("it all goes back to Karmada once that delivers", () => {
    const base = synced(withoutDependencies()).carry();
    base.add(HUB, boundWork("b", service({ ...ID, name: DERIVED })));
    expect(stepsOf(planOf(base))).toEqual(["hand-over Service in b", "delete EndpointSlice in b"]);
    expect(derivedIn(applyPlan(base, planOf(base)), "b").metadata.annotations).not.toHaveProperty([
      "fairlead.dev/kind",
    ]);
  });

  test("deleting the import removes both, and unread bindings remove nothing", () => {
    expect(stepsOf(planOf(synced(withoutDependencies()).remove(HUB, "ServiceImport")))).toEqual([
      "delete EndpointSlice in b",
      "delete Service in b",
    ]);
    const unplaced = synced(withoutDependencies()).unplace("ServiceImport", "cart", "b");
    expect(stepsOf(planOf(unplaced))).toEqual(["delete EndpointSlice in b", "delete Service in b"]);
    expect(planOf(unplaced.hide(HUB, ["ResourceBinding"])).changes).toEqual([]);
  });

  test("a member with no route gets both through Works", () => {
    expect(stepsOf(planOf(withoutDependencies().noRoute("b").optIn()))).toEqual([
      "create Service for b",
      "create EndpointSlice for b",
    ]);
  });
});

test("a provider that Karmada does not collect is copied beside those that it does", () => {
  const base = scene({ mechanism: "import", pods: { a: 2, c: 1 } })
    .remove(HUB, "Work", isWork("c"))
    .remove("b", "EndpointSlice", ({ metadata }) => metadata.name.startsWith("imported-c"));
  expect(planOf(base.optIn()).changes).toMatchObject([{ action: "create", cluster: "b", provider: "c" }]);
});

describe("a Headless import", () => {
  test("gets a headless Service at once, and each Pod its DNS name", () => {
    const base = headless().optIn();
    expect(stepsOf(planOf(base, { graceMs: 7_200_000 }))).toEqual(["create Service in b"]);
    const { health, endpoints } = running(synced(base)).report();
    expect([health, derivedIn(base, "b").spec.clusterIP]).toEqual(["healthy", "None"]);
    expect(endpoints.map(({ dnsName }) => dnsName)).toEqual([
      "cart-0.derived-cart.shop.svc",
      "cart-1.derived-cart.shop.svc",
    ]);
  });

  test("that changes its type has the Service made again, as a cluster IP cannot be added", () => {
    const base = synced(headless()).edit(HUB, "ServiceImport", ({ spec }) =>
      Object.assign(spec, { type: "ClusterSetIP" }),
    );
    expect(stepsOf(planOf(base))).toEqual(["delete Service in b"]);
    expect(derivedIn(synced(synced(base)), "b").spec.clusterIP).toBeUndefined();
  });
});

test("a LoadBalancer's Service goes to its providers, and no slice goes anywhere", () => {
  const base = scene({ gate: false, pods: { a: 2, c: 1 } })
    .unplace("Service", "cart", "c")
    .edit(HUB, "MultiClusterService", ({ spec }) => Object.assign(spec, { types: ["LoadBalancer"] }));
  expect(stepsOf(planOf(base.optIn()))).toEqual(["create Service in c"]);
});
