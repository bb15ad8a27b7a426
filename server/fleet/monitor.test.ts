import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { parseObject } from "@/core/objects/kinds";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { ID, NOW, scene } from "@/tests/support/scene";
import { Monitor } from "./monitor";

beforeEach(() => vi.useFakeTimers({ now: NOW }));
afterEach(() => vi.useRealTimers());

function watching(base) {
  const fleet = Object.assign(base.fleet(), { now: () => Date.now() });
  const monitor = new Monitor(fleet, 20_000);
  onTestFinished(() => monitor.close());
  vi.advanceTimersByTime(100);
  const renewed = [];
  monitor.subscribe(({ services }) => renewed.push(...services));
  const after = (ms) => {
    vi.advanceTimersByTime(ms);
    return monitor.named(ID)[0]?.health;
  };
  return { store: fleet.store, monitor, renewed, after };
}

test("a partial gap turns into a fault when the grace period ends, with no further event", () => {
  const { store, after } = watching(scene({ pods: { a: 1, c: 1 } }));
  store.put("b", store.all("b", "EndpointSlice")[0], false);
  expect([after(19_000), after(2000)]).toEqual(["healthy", "degraded"]);
});

test("the loss of the last endpoint is broken within 2 s, with no further event", () => {
  const { store, after } = watching(scene());
  store.put("b", store.all("b", "EndpointSlice")[0], false);
  expect([after(1000), after(900)]).toEqual(["healthy", "broken"]);
});

test("a change recomputes only the services that read it", () => {
  const { store, renewed, after } = watching(scene());
  store.put(
    "a",
    parseObject("EndpointSlice", handWrittenSlice({ ...ID, name: "other" }, "other", ["10.10.1.1"])),
    true,
  );
  after(100);
  expect(renewed).toEqual([]);
  store.put("a", parseObject("EndpointSlice", handWrittenSlice(ID, "more", ["10.10.1.2"])), true);
  after(100);
  expect(renewed).toEqual(["shop/cart"]);
});

test("a Lease that nobody renews lapses by itself", () => {
  const { after } = watching(scene().optIn().lease("fairlead-sync", 0));
  expect([after(30_000), after(15_000)]).toEqual(["healthy", "degraded"]);
});

test("a control plane that stops answering leaves its services listed, as unknown", () => {
  const { store, after } = watching(scene());
  store.setCoverage(HUB, "MultiClusterService", "/", { why: "unreachable", message: "down" });
  expect(after(100)).toBe("unknown");
});

test("a large mesh rests between computations, and misses no change", () => {
  const clusters = Array.from({ length: 40 }, (_, index) => ({ name: `m${index}` }));
  const { store, after, monitor } = watching(scene());
  const [mcs] = store.all(HUB, "MultiClusterService");
  const declare = (amount) => ({
    ...mcs,
    metadata: { ...mcs.metadata, resourceVersion: String(1000 - amount) },
    spec: { ...mcs.spec, providerClusters: clusters, consumerClusters: clusters.slice(0, amount) },
  });

  const [record] = store.all(HUB, "Cluster");
  for (const { name } of clusters) store.put(HUB, { ...record, metadata: { ...record.metadata, name } }, true);
  const consumersAfter = (ms) => after(ms) && monitor.named(ID)[0].flow.consumers.length;
  store.put(HUB, declare(40), true);
  expect(consumersAfter(0)).toBe(40);
  store.put(HUB, declare(39), true);
  expect([consumersAfter(100), consumersAfter(100)]).toEqual([40, 39]);
});
