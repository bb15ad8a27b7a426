import { expect, test, vi } from "vitest";
import { Reporter } from "./reporter";

test("a slow publication of no failures does not erase a failure that came after it", async () => {
  vi.useFakeTimers();
  let stored = { metadata: {}, data: {} };
  const delays = [1000];
  const request = async (method, _, { body } = {}) => {
    await new Promise((resolve) => setTimeout(resolve, delays.shift() ?? 1));
    if (method === "PUT") stored = body;
    return stored;
  };
  const fleet = { routes: { hub: { request }, leaseNamespace: "karmada-system" }, read: () => ({}) };
  const reporter = new Reporter(fleet, () => true, vi.fn());

  reporter.publishSoon();
  await vi.advanceTimersByTimeAsync(300);
  reporter.report("shop/cart/MultiClusterService", new Map([["Service", { cluster: "b", reason: "refused" }]]));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(JSON.parse(stored.data.shop_cart ?? "[]")).toMatchObject([{ cluster: "b", reason: "refused" }]);
});
