// What the planner asks for when some writes cannot be made: they are refused, or the control plane is down.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { ID, isCopy, isWork, scene } from "@/tests/support/scene";
import { applyPlan, holdsOf, planOf, stepsOf, synced } from "@/tests/support/scene-sync";

const addressOf = (host) => `10.10.${1 + (host >> 8)}.${host & 255}`;
const range = (first, length) => Array.from({ length }, (_, index) => first + index);

/** Gives provider a these slices, and no others. */
function provide(base, slices, port) {
  base.remove("a", "EndpointSlice");
  for (const [name, hosts] of Object.entries(slices))
    base.add("a", handWrittenSlice(ID, name, hosts.map(addressOf), port));
  return base;
}

const syncedWith = (slices) => synced(provide(scene({ gate: false }), slices));
const heldIn = (base) =>
  base.find("b", "EndpointSlice", isCopy).flatMap(({ endpoints }) => endpoints.map(({ addresses }) => addresses[0]));

/** Does what the engine does, until the plan has nothing left that is allowed. */
function settle(base, isAllowed = () => true, afterEach = undefined, options = undefined) {
  for (let round = 0; round < 5; round++) {
    const changes = planOf(base, options)
      .changes.filter(({ waits }) => !waits)
      .flatMap((change) => [change, change.instead].find((each) => each && isAllowed(each)) ?? []);
    if (changes.length === 0) return base;
    applyPlan(base, { changes }, afterEach);
  }
  throw new Error("The plan does not settle.");
}

test("whichever writes are refused, no live endpoint is withdrawn, and no dead one stays in a copy that may be updated", () => {
  const layout = fc.dictionary(fc.constantFrom("x", "y", "z", "w"), fc.subarray(range(1, 6), { minLength: 1 }));
  const refusals = fc.func(fc.boolean());
  let [kept, dropped] = [0, 0];
  fc.assert(
    fc.property(layout, layout, refusals, (before, after, isRefused) => {
      const base = syncedWith(before);
      const live = Object.values(after).flat().map(addressOf);
      const mustStay = heldIn(base).filter((address) => live.includes(address));
      kept += mustStay.length;
      dropped += heldIn(base).length - mustStay.length;
      const keepsLive = () => expect(heldIn(base)).toEqual(expect.arrayContaining(mustStay));

      settle(provide(base, after), ({ action, name }) => !isRefused(action, name), keepsLive);
      const updatable = base.find("b", "EndpointSlice", ({ metadata }) => !isRefused("update", metadata.name));
      const held = updatable.flatMap(({ endpoints }) => endpoints.map(({ addresses }) => addresses[0]));
      expect(live).toEqual(expect.arrayContaining(held));

      settle(base, undefined, keepsLive);
      expect([new Set(heldIn(base)), planOf(base).changes]).toEqual([new Set(live), []]);
    }),
    { seed: 17, numRuns: 300 },
  );
  expect(Math.min(kept, dropped)).toBeGreaterThan(100);
});

describe("while creates are refused", () => {
  const noCreates = ({ action }) => action !== "create";

  test("only one of two old copies stays for an endpoint that both have", () => {
    const base = settle(provide(syncedWith({ x: [1, 2], y: [1, 3] }), { z: [1] }), noCreates);
    expect(heldIn(base)).toEqual([addressOf(1)]);
  });

  test("an endpoint stays if its new slice has one more port, and goes if its port has changed", () => {
    const morePorts = provide(syncedWith({ x: [1] }), { z: [1] }).edit("a", "EndpointSlice", ({ ports }) =>
      ports.push({ name: "admin", port: 9090 }),
    );
    const otherPort = provide(syncedWith({ x: [1] }), { z: [1] }, 9090);
    expect([morePorts, otherPort].map((base) => heldIn(settle(base, noCreates)))).toEqual([[addressOf(1)], []]);
  });
});

test("two full slices can exchange all their endpoints", () => {
  const [low, high] = [range(0, 1000), range(1000, 1000)];
  const base = settle(provide(syncedWith({ x: low, y: high }), { x: high, y: low }));
  expect([new Set(heldIn(base)).size, planOf(base).changes]).toEqual([2000, []]);
});

test("a Work is removed only once Karmada has applied the one that takes over its endpoint", () => {
  const base = settle(provide(synced(provide(scene({ gate: false }).noRoute("b"), { x: [1] })), { y: [1] }));
  const works = () => base.find(HUB, "Work", isWork("b"));
  expect(works()).toHaveLength(2);
  for (const work of works()) work.status = { conditions: [{ type: "Applied", status: "True" }] };
  settle(base);
  expect(works().map(({ spec }) => spec.workload.manifests[0].metadata.annotations["fairlead.dev/source"])).toEqual([
    "y",
  ]);
});

test("while Clusters cannot be read, a copy whose source is gone is emptied", () => {
  const base = provide(syncedWith({ x: [1] }), {}).hide(HUB, ["Cluster"]);
  expect([stepsOf(planOf(base)), heldIn(settle(base))]).toEqual([["update EndpointSlice in b"], []]);
});

describe("cut off from the control plane", () => {
  const CUT_OFF = { cutOff: true };
  function reaching(direct) {
    const base = provide(syncedWith({ x: [1, 2], y: [3] }), { x: [2, 4], z: [5] }).remove("b", "Service");
    const fleet = base.fleet.bind(base);
    const access = (cluster) => ({ route: direct.includes(cluster) ? "context" : "proxy", kubectlFlags: [] });
    return Object.assign(base, { fleet: () => wrapReader(fleet(), { access }) });
  }

  test("it only updates, and says that it lacks reads", () => {
    const plan = planOf(reaching(["a", "b"]), CUT_OFF);
    expect([new Set(stepsOf(plan)), holdsOf(plan)]).toEqual([new Set(["update EndpointSlice in b"]), ["unreadable"]]);
    expect(heldIn(settle(reaching(["a", "b"]), undefined, undefined, CUT_OFF))).toEqual([2, 4].map(addressOf));
  });

  test.each([["a"], ["b"]])("it writes nothing if only %s is reached directly", (cluster) => {
    expect(planOf(reaching([cluster]), CUT_OFF).changes).toEqual([]);
  });
});

test.each([
  ["mcs", (base) => base.edit(HUB, "MultiClusterService", ({ spec }) => spec.providerClusters.shift())],
  ["import", (base) => base.unplace("ServiceExport", ID.name, "a")],
])("the deletion of a former provider's copies of an %s needs nothing from that provider", (mechanism, drain) => {
  const base = synced(scene({ mechanism, gate: false, pods: { a: 1, c: 1 } }));
  expect(
    planOf(drain(base).hide("a")).changes.map(({ action, provider, provenIn }) => [action, provider, provenIn]),
  ).toEqual([["delete", "a", undefined]]);
});
