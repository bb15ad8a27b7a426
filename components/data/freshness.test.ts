import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "./api";
import { Freshness } from "./freshness";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

const failure = (status) => () => Promise.reject(new ApiError({ message: "No." }, status));
const hang = () => new Promise(() => {});

async function openList() {
  const client = new QueryClient({ defaultOptions: { queries: { retry: false } } });
  const freshness = new Freshness(client.getQueryCache());
  let answer = async () => ({});
  const observer = new QueryObserver(client, { queryKey: ["services"], queryFn: () => answer() });
  observer.subscribe(vi.fn());
  await vi.advanceTimersByTimeAsync(0);
  return {
    freshness,
    currentAt: () => freshness.currentAt(observer.getCurrentResult().data),
    async fetchAt(time, next) {
      vi.setSystemTime(time);
      answer = next;
      void observer.refetch();
      await vi.advanceTimersByTimeAsync(0);
    },
  };
}

test("data is current until the first fetch that fails, and again with an answer", async () => {
  const { freshness, currentAt, fetchAt } = await openList();
  vi.setSystemTime(50_000);
  expect([currentAt(), freshness.stalest()]).toEqual([50_000, undefined]);
  await fetchAt(60_000, failure(503));
  await fetchAt(90_000, failure(503));
  expect([currentAt(), freshness.stalest().currentAt]).toEqual([60_000, 60_000]);
  await fetchAt(95_000, async () => ({}));
  expect([currentAt(), freshness.stalest()]).toEqual([95_000, undefined]);
});

test("a refusal outlasts a later failure", async () => {
  const { freshness, fetchAt } = await openList();
  await fetchAt(1000, failure(403));
  await fetchAt(2000, failure(503));
  expect(freshness.unshownRefusal().status).toBe(403);
});

test("a tab that comes back has old data until it is answered, though the stream is heard", async () => {
  const { freshness, currentAt, fetchAt } = await openList();
  freshness.streamEnded("paused", 5000);
  vi.setSystemTime(3_600_000);
  freshness.streamHeard();
  await fetchAt(3_600_000, hang);
  expect(currentAt()).toBe(5000);
  await vi.advanceTimersByTimeAsync(2000);
  expect(freshness.stalest().currentAt).toBe(5000);
});
