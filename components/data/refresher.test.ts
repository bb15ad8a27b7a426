import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { refresher } from "./refresher";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers().unstubAllGlobals());

/** A list in a browser that takes `drawMs` for each frame, on a fake clock. */
function openList(drawMs) {
  vi.stubGlobal("requestAnimationFrame", (drawn) => setTimeout(drawn, drawMs));
  const client = new QueryClient();
  const fetchedAt = [];
  const queryFn = () => fetchedAt.push(Date.now());
  new QueryObserver(client, { queryKey: ["services"], queryFn, initialData: 0, staleTime: Infinity }).subscribe(
    vi.fn(),
  );
  return { refresh: refresher(client), fetchedAt };
}

test.each([
  { drawMs: 50, roundMs: 150 },
  { drawMs: 300, roundMs: 900 },
  { drawMs: 4000, roundMs: 5000 },
])("changes during a drawing of $drawMs ms are fetched together, after $roundMs ms", async ({ drawMs, roundMs }) => {
  const { refresh, fetchedAt } = openList(drawMs);
  for (const service of ["shop/cart", "shop/till", "shop/stock"]) {
    refresh([service]);
    await vi.advanceTimersByTimeAsync(10);
  }
  await vi.advanceTimersByTimeAsync(20_000);
  expect(fetchedAt).toEqual([0, expect.closeTo(roundMs, -1)]);
});

test("a change after a lull is fetched at once", async () => {
  const { refresh, fetchedAt } = openList(300);
  for (const service of ["shop/cart", "shop/till"]) {
    refresh([service]);
    await vi.advanceTimersByTimeAsync(2000);
  }
  expect(fetchedAt).toEqual([0, 2000]);
});
