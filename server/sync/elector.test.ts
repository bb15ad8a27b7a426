import { merge } from "es-toolkit";
import { expect, test } from "vitest";
import { ExpectedError } from "../expected-error";
import { Elector } from "./elector";

/** A hub with a free Lease. `fates` tells what becomes of its next writes, after which all succeed. */
function electing(...fates) {
  const lease = { metadata: { namespace: "karmada-system", name: "fairlead" }, spec: {} };
  let writes = 0;
  async function request(method, _path, { body }) {
    const fate = method === "PATCH" ? fates[writes++] : undefined;
    if (method === "PATCH" && fate !== "lost") merge(lease, { spec: body.spec });
    if (fate === "lost" || fate === "unanswered") throw new ExpectedError("It timed out.");
    return { ...lease, spec: { ...lease.spec, holderIdentity: lease.spec.holderIdentity ?? undefined } };
  }
  const fleet = {
    store: { subscribe: () => () => {} },
    routes: { hub: { request }, leaseNamespace: "karmada-system" },
  };
  const elector = new Elector(fleet, { role: "watch", wanted: () => true, onLeading() {}, async drain() {}, log() {} });
  return { elector, holder: () => lease.spec.holderIdentity };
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
