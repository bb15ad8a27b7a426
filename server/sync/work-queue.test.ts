import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ExpectedError } from "../expected-error";
import { WorkQueue } from "./work-queue";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const lane = (member) => ({ member, kind: "EndpointSlice" });
const quiet = { onFailure() {}, onFree() {} };

test("a member that hangs takes a bounded number of slots, and none of another's", async () => {
  const started = [];
  const queue = new WorkQueue({
    ...quiet,
    run: (_, { member }) => new Promise((resolve) => started.push(member) && member === "well" && resolve()),
  });
  for (const member of ["hung", "well"])
    for (let index = 0; index < 100; index++) queue.add(`service-${index % 50}`, lane(member));
  await vi.advanceTimersByTimeAsync(0);
  expect(["hung", "well"].map((member) => started.filter((each) => each === member).length)).toEqual([32, 50]);
});

test("Retry-After holds back every service of that member", async () => {
  const run = vi
    .fn()
    .mockRejectedValueOnce(new ExpectedError("busy", { status: 429, retryAfterMs: 5000 }))
    .mockReturnValue(new Promise(() => {}));
  const queue = new WorkQueue({ ...quiet, run, onFree: (service) => queue.add(service, lane("a")) });
  queue.add("one", lane("a"));
  await vi.advanceTimersByTimeAsync(10);
  queue.add("two", lane("a"));
  await vi.advanceTimersByTimeAsync(4900);
  expect(run).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(200);
  expect(run).toHaveBeenCalledTimes(3);
});

test("failures back off, however often the unit is added", async () => {
  const run = vi.fn().mockRejectedValue(new Error("no"));
  const queue = new WorkQueue({ ...quiet, run });
  for (let ms = 0; ms < 10_000; ms += 10) {
    queue.add("one", lane("a"));
    await vi.advanceTimersByTimeAsync(10);
  }
  expect(run.mock.calls.length).toBeGreaterThanOrEqual(8);
  expect(run.mock.calls.length).toBeLessThanOrEqual(9);
});

test("units that time out when they run together are retried a few at a time, and hold up no other", async () => {
  const timedOut = new Error("timed out");
  const done = [];
  let running = 0;
  const run = async (service) => {
    if (service === "cheap") return void done.push(service);
    running++;
    await new Promise((resolve) => setTimeout(resolve, 2500));
    const crowded = running > 2;
    await new Promise((resolve) => setTimeout(resolve, 2500));
    running--;
    if (crowded) throw timedOut;
    done.push(service);
  };
  const onFree = (service) => done.includes(service) || queue.add(service, lane("a"), { costly: true });
  const queue = new WorkQueue({ ...quiet, run, onFree });
  for (let index = 0; index < 20; index++) queue.add(`service-${index}`, lane("a"));
  await vi.advanceTimersByTimeAsync(6000);
  queue.add("cheap", lane("a"));
  await vi.advanceTimersByTimeAsync(0);
  expect(done).toEqual(["cheap"]);
  await vi.advanceTimersByTimeAsync(50_000);
  expect(done).toHaveLength(21);
});

test("cheap work leaves the queue of costly retries, and runs once", async () => {
  const timedOut = new Error("timed out");
  let cheap = false;
  const cheapRuns = [];
  const run = async (service) => {
    if (cheap && service === "service-19") return void cheapRuns.push(service);
    await new Promise((_, reject) => setTimeout(reject, 5000, timedOut));
  };
  const onFree = (service) => cheapRuns.includes(service) || queue.add(service, lane("a"), { costly: true });
  const queue = new WorkQueue({ ...quiet, run, onFree });
  for (let index = 0; index < 19; index++) queue.add(`service-${index}`, lane("a"));
  await vi.advanceTimersByTimeAsync(1000);
  queue.add("service-19", lane("a"));
  await vi.advanceTimersByTimeAsync(6000);
  cheap = true;
  queue.add("service-19", lane("a"));
  await vi.advanceTimersByTimeAsync(0);
  expect(cheapRuns).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(120_000);
  expect(cheapRuns).toHaveLength(1);
});
