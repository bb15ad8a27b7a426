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
  return { store: fleet.store, renewed, after };
}

test("a gap turns into a fault when the grace ends, with no further event", () => {
  const { store, after } = watching(scene());
  store.put("b", store.all("b", "EndpointSlice")[0], false);
  expect([after(19_000), after(2000)]).toEqual(["healthy", "broken"]);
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
  store.cover(HUB, "MultiClusterService", "/", { why: "unreachable", message: "down" });
  expect(after(100)).toBe("unknown");
});
