import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { ID, scene } from "@/tests/support/scene";
import { captureStderr } from "@/tests/support/stderr";
import { ServiceLoop } from "./service-loop";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A loop over the keys "a" and "b" that computes at once. Each key reads the cart's slices in its own cluster. */
function running(compute) {
  const fleet = scene().fleet();
  const runs = { a: 0, b: 0 };
  const loop = new ServiceLoop(fleet, {
    describe: (key) => `counting ${key}`,
    compute(key, reader) {
      runs[key]++;
      return compute(key, reader.read(key, "EndpointSlice", `${ID.namespace}/${ID.name}`).items.length);
    },
    fallback: () => "failed",
    onStale: (key) => loop.current(key),
  });
  onTestFinished(() => loop.close());
  for (const key of ["a", "b"]) loop.invalidate(key);
  const removeSliceIn = (cluster) => fleet.store.put(cluster, fleet.store.all(cluster, "EndpointSlice")[0], false);
  return { loop, runs, removeSliceIn };
}

test("a computation that throws is retried with a back-off, is logged once, and recovers by itself", () => {
  const stderr = captureStderr();
  let faulty = true;
  const { loop, runs } = running((key, slices) => ({ value: faulty && key === "a" ? null.slices : slices }));
  vi.advanceTimersByTime(120_000);
  expect([loop.values(), runs.b]).toEqual([["failed", 1], 1]);
  expect(runs.a).toBeGreaterThanOrEqual(8);
  expect(runs.a).toBeLessThanOrEqual(12);
  expect(stderr().match(/Internal error while counting a\.\nTypeError.*\n +at /g)).toHaveLength(1);

  faulty = false;
  vi.advanceTimersByTime(30_000);
  expect([loop.values(), vi.getTimerCount()]).toEqual([[1, 1], 0]);
});

test("a change to what a failed computation had read is tried at once", () => {
  captureStderr();
  const { loop, removeSliceIn } = running((_, slices) => ({ value: slices > 0 ? null.slices : slices }));
  removeSliceIn("a");
  expect(loop.values()).toEqual([0, "failed"]);
});

test("a value expires with no change, and no longer once the loop is closed", () => {
  const { loop, runs } = running((key) => ({ value: key, expiresInMs: key === "a" ? 1000 : undefined }));
  vi.advanceTimersByTime(2000);
  loop.close();
  vi.advanceTimersByTime(2000);
  expect(runs).toEqual({ a: 3, b: 1 });
});

test("a service without a value is forgotten, with all that it read", () => {
  const { loop, runs, removeSliceIn } = running((key) => ({ value: key === "a" ? undefined : key }));
  removeSliceIn("a");
  expect([loop.keys(), runs.a]).toEqual([["b"], 1]);
});
