import fc from "fast-check";
import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { handWrittenSlice, service } from "@/lab/shapes/kubernetes";
import { ID, isCopy, OWNER, scene } from "@/tests/support/scene";
import { applyPlan, planOf, targetOf } from "@/tests/support/scene-sync";

const RUNS = { seed: 4_041_999, numRuns: 300 };
const CLUSTERS = ["a", "b", "c"];

const some = fc.subarray(CLUSTERS, { minLength: 1 });
const one = fc.constantFrom(...CLUSTERS);
const isOurs = ({ metadata }) =>
  metadata.annotations?.["fairlead.dev/owner"] === OWNER &&
  !metadata.labels?.["resourcebinding.karmada.io/permanent-id"];
const each = (base, cluster, kind, test, change) => base.find(cluster, kind, test).forEach(change);
const address = (cluster, host) => `10.${10 + 2 * CLUSTERS.indexOf(cluster)}.1.${host}`;

const writeSlice = fc.tuple(one, fc.constantFrom("x", "y", "z"), fc.subarray([1, 2, 3, 4])).map(
  ([cluster, name, hosts]) =>
    (base) =>
      base.add(
        cluster,
        handWrittenSlice(
          ID,
          name,
          hosts.map((host) => address(cluster, host)),
        ),
      ),
);
const sync = fc.constant((base) => applyPlan(base, planOf(base)));

const step = fc.oneof(
  { arbitrary: sync, weight: 4 },
  { arbitrary: writeSlice, weight: 4 },
  fc.tuple(one, fc.nat(3), fc.boolean()).map(
    ([cluster, amount, ready]) =>
      (base) =>
        base.setPods(cluster, amount, { ready }),
  ),
  fc.tuple(one, fc.constantFrom("x", "y")).map(
    ([cluster, name]) =>
      (base) =>
        base.remove(cluster, "EndpointSlice", ({ metadata }) => metadata.name === name),
  ),
  fc.tuple(some, some).map(
    ([providers, consumers]) =>
      (base) =>
        each(base, HUB, "MultiClusterService", undefined, ({ spec }) =>
          Object.assign(spec, {
            providerClusters: providers.map((name) => ({ name })),
            consumerClusters: consumers.map((name) => ({ name })),
          }),
        ),
  ),
  fc.boolean().map(
    (on) => (base) =>
      each(base, HUB, "MultiClusterService", undefined, ({ metadata }) => {
        metadata.annotations = { "fairlead.dev/sync": String(on) };
      }),
  ),
  fc.integer({ min: 80, max: 82 }).map(
    (port) => (base) =>
      each(base, HUB, "Service", undefined, ({ spec }) => {
        spec.ports[0].port = port;
      }),
  ),
  fc.constant((base) => base.carry()),
  some.map((clusters) => (base) => base.place(service(ID), clusters)),
  one.map((cluster) => (base) => base.remove(cluster, "EndpointSlice", isCopy)),
  // Someone edits our copies, or makes them another's.
  fc
    .tuple(
      one,
      fc.constantFrom(
        (slice) => slice.endpoints.pop(),
        ({ metadata }) => delete metadata.labels["endpointslice.kubernetes.io/managed-by"],
        ({ metadata }) => Object.assign(metadata.labels, { "kubernetes.io/service-name": "other" }),
        ({ metadata }) => Object.assign(metadata.annotations, { "fairlead.dev/provider": "c" }),
        ({ metadata }) => Object.assign(metadata.annotations, { "fairlead.dev/owner": "another" }),
      ),
    )
    .map(
      ([cluster, edit]) =>
        (base) =>
          each(base, cluster, "EndpointSlice", isOurs, edit),
    ),
  one.map(
    (cluster) => (base) =>
      each(base, cluster, "Service", isOurs, ({ metadata }) => {
        metadata.labels["resourcebinding.karmada.io/permanent-id"] = "adopted";
      }),
  ),
  fc.constantFrom("MultiClusterService", "Service").map((kind) => (base) => base.remove(HUB, kind)),
);

/** A fleet with a history: Pods, lists, Karmada, people and the engine have all had a hand in it. */
const fleets = fc
  .tuple(some, some, fc.boolean(), fc.subarray(["c"]), fc.array(step, { maxLength: 14, size: "max" }))
  .map(([providers, consumers, gate, unrouted, steps]) => () => {
    const base = scene({ pods: Object.fromEntries(providers.map((name) => [name, 2])), consumers, gate }).optIn();
    for (const cluster of unrouted) base.noRoute(cluster);
    for (const apply of steps) apply(base);
    return base;
  });

/** Also fails if the cases gave the planner too little to do for the property to mean anything. */
function check(arbitraries, property) {
  let changes = 0;
  fc.assert(
    fc.property(...arbitraries, (...values) => {
      changes += property(...values);
    }),
    RUNS,
  );
  expect(changes).toBeGreaterThan(RUNS.numRuns / 10);
}

test("applying a plan leaves an empty plan", () => {
  check([fleets], (build) => {
    const base = build();
    const plan = planOf(base);
    expect(planOf(applyPlan(base, plan)).changes).toEqual([]);
    return plan.changes.length;
  });
});

test("no plan touches an object that is not ours, and each write names the revision that it saw", () => {
  check([fleets], (build) => {
    const base = build();
    const { changes } = planOf(base);
    for (const { write } of changes) {
      const target = targetOf(base, write);
      if (write.verb === "create") expect([target, isOurs(write.body)]).toEqual([undefined, true]);
      else
        expect([isOurs(target), write.expect]).toEqual([
          true,
          { uid: target.metadata.uid, resourceVersion: target.metadata.resourceVersion },
        ]);
    }
    return changes.length;
  });
});

test("unknown input never yields a deletion", () => {
  const kinds = fc.subarray(
    [
      "Cluster",
      "MultiClusterService",
      "Service",
      "EndpointSlice",
      "Work",
      "ResourceBinding",
      "Namespace",
      "Pod",
      "Node",
    ],
    { minLength: 1 },
  );
  check(
    [fleets, fc.array(fc.tuple(fc.constantFrom(HUB, ...CLUSTERS), kinds), { minLength: 1, maxLength: 3 })],
    (build, blinds) => {
      const base = build();
      applyPlan(base, planOf(base));
      const ours = [HUB, ...CLUSTERS].flatMap(base.in).filter(isOurs).length;
      for (const [cluster, hidden] of blinds) base.hide(cluster, hidden);
      expect(planOf(base).changes.filter(({ action }) => action === "delete")).toEqual([]);
      return ours;
    },
  );
});

const addressesIn = (base, cluster, test) =>
  base.find(cluster, "EndpointSlice", test).flatMap(({ endpoints }) => endpoints.map(({ addresses }) => addresses[0]));
const isSource = (slice) => !isCopy(slice);

test("a full mesh never echoes, and withdraws no live endpoint between two writes", () => {
  check([fc.array(fc.array(writeSlice, { maxLength: 6, size: "max" }), { maxLength: 5 })], (rounds) => {
    const base = scene({ gate: false, pods: { a: 1, b: 1, c: 1 }, consumers: CLUSTERS }).optIn();
    const wanted = (consumer) =>
      CLUSTERS.filter((other) => other !== consumer).flatMap((provider) => addressesIn(base, provider, isSource));
    let changes = 0;
    for (const round of rounds) {
      for (const write of round) write(base);
      const mustStay = CLUSTERS.map((cluster) =>
        addressesIn(base, cluster, isCopy).filter((held) => wanted(cluster).includes(held)),
      );
      const plan = planOf(base);
      applyPlan(base, plan, () =>
        expect(CLUSTERS.map((cluster) => addressesIn(base, cluster, isCopy))).toEqual(
          mustStay.map((held) => expect.arrayContaining(held)),
        ),
      );
      for (const cluster of CLUSTERS)
        expect(new Set(addressesIn(base, cluster, isCopy))).toEqual(new Set(wanted(cluster)));
      changes += plan.changes.length;
    }
    return changes;
  });
});
