import { merge } from "es-toolkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { ExpectedError } from "../expected-error";
import { Elector } from "./elector";

/** A hub with a free Lease. `fates` tells what becomes of its next writes, after which all succeed. */
function electing(...fates) {
  const lease = { metadata: { namespace: "karmada-system", name: "fairlead" }, spec: {} };
  let writes = 0;
  const hub = { reads: 0, failure: undefined, request };
  async function request(method, _path, { body }) {
    if (method === "GET") hub.reads++;
    if (hub.failure) throw hub.failure;
    const fate = method === "PATCH" ? fates[writes++] : undefined;
    if (method === "PATCH" && fate !== "lost") merge(lease, { spec: body.spec });
    if (fate === "lost" || fate === "unanswered") throw new ExpectedError("It timed out.");
    return { ...lease, spec: { ...lease.spec, holderIdentity: lease.spec.holderIdentity ?? undefined } };
  }
  const fleet = {
    store: { subscribe: () => () => {} },
    routes: { hub, leaseNamespace: "karmada-system" },
  };
  const elector = new Elector(fleet, { role: "watch", wanted: () => true, onLeading() {}, async drain() {}, log() {} });
  return { elector, lease, hub, holder: () => lease.spec.holderIdentity };
}

test.each([
  ["its taking was never answered", ["unanswered"]],
  ["the first try to give it up is lost", ["answered", "lost"]],
])("a process that stops leaves the Lease free, though %s", async (_, fates) => {
  const { elector, holder } = electing(...fates);
  await expect.poll(holder).toBe(elector.identity);
  await elector.stop();
  expect(holder()).toBeNull();
});

test("a process stops even if it cannot give the Lease up", async () => {
  const { elector, holder } = electing("answered", ...Array(100).fill("lost"));
  await expect.poll(holder).toBe(elector.identity);
  await elector.stop();
  expect([holder(), elector.mayWrite()]).toEqual([elector.identity, false]);
});

test("only the last holder is cut off by an outage, and no longer once it is refused or reads another's name", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  const { elector, lease, hub } = electing();
  onTestFinished(() => elector.stop());
  const attempts = async (count, failure) => {
    hub.failure = failure;
    vi.advanceTimersByTime(11_000);
    const goal = hub.reads + count;
    await vi.waitFor(() => {
      if (hub.reads < goal) elector.wakeUp();
      expect(hub.reads).toBe(goal);
    });
    await new Promise(setImmediate);
    return elector.isCutOff;
  };
  const down = new ExpectedError("No answer.", { why: "unreachable" });
  await expect.poll(elector.mayWrite).toBe(true);
  expect([await attempts(1, down), await attempts(1, down)]).toEqual([false, true]);
  expect(await attempts(2, new ExpectedError("Forbidden.", { why: "forbidden", status: 403 }))).toBe(false);
  expect(await attempts(2, down)).toBe(true);
  lease.spec.holderIdentity = "another";
  expect([await attempts(1), await attempts(3, down)]).toEqual([false, false]);
});
