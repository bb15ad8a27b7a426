import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { handWrittenSlice, service } from "@/lab/shapes/kubernetes";
import { ID, isCopy, OWNER, scene } from "@/tests/support/scene";
import { applyPlan, planOf, targetOf } from "@/tests/support/scene-sync";

/** For each mechanism. */
const RUNS = { seed: 4_041_999, numRuns: 150 };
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

const COMMON_STEPS = [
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
  fc.boolean().map(
    (on) => (base) =>
      each(base, HUB, base.serviceId().kind, undefined, ({ metadata }) => {
        metadata.annotations = { "fairlead.dev/sync": String(on) };
      }),
  ),
  fc.constant((base) => base.carry()),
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
];

const DERIVED = service({ ...ID, name: "derived-cart" }, { selector: undefined, ports: [{ name: "http", port: 80 }] });
const editImport = (change) => (base) => each(base, HUB, "ServiceImport", undefined, ({ spec }) => change(spec));

/** A policy sends the export or the import to other clusters. */
const moveTo = (kind, clusters) => (base) => {
  for (const cluster of CLUSTERS) base.unplace(kind, ID.name, cluster);
  for (const object of base.find(HUB, kind)) base.place(object, clusters);
};

const OWN_STEPS = {
  mcs: [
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
    some.map((clusters) => (base) => base.place(service(ID), clusters)),
    fc.constantFrom("MultiClusterService", "Service").map((kind) => (base) => base.remove(HUB, kind)),
    fc.integer({ min: 80, max: 82 }).map(
      (port) => (base) =>
        each(base, HUB, "Service", undefined, ({ spec }) => {
          spec.ports[0].port = port;
        }),
    ),
  ],
  import: [
    fc.tuple(fc.constantFrom("ServiceExport", "ServiceImport"), some).map(([kind, clusters]) => moveTo(kind, clusters)),
    fc.integer({ min: 80, max: 82 }).map((port) => editImport(({ ports }) => Object.assign(ports[0], { port }))),
    fc.constantFrom("Headless", "ClusterSetIP").map((type) => editImport((spec) => Object.assign(spec, { type }))),
    some.map((clusters) => (base) => base.place(DERIVED, clusters, true)),
    fc.constantFrom("ServiceImport", "ServiceExport").map((kind) => (base) => base.remove(HUB, kind)),
  ],
};

/** `delivering` is false where Karmada carries nothing: the feature gate is off, or PropagateDeps for an import. */
function optedIn(mechanism, delivering, pods, consumers) {
  const base = scene({ mechanism, pods, consumers, gate: delivering }).optIn();
  if (mechanism === "import" && !delivering)
    for (const cluster of consumers) base.unplace("Service", DERIVED.metadata.name, cluster);
  return base;
}

/** A fleet with a history: Pods, lists, Karmada, people and the engine have all had a hand in it. */
const fleetsOf = (mechanism) =>
  fc
    .tuple(
      some,
      some,
      fc.boolean(),
      fc.subarray(["c"]),
      fc.array(fc.oneof(...COMMON_STEPS, ...OWN_STEPS[mechanism]), { maxLength: 14, size: "max" }),
    )
    .map(([providers, consumers, delivering, unrouted, steps]) => () => {
      const base = optedIn(mechanism, delivering, Object.fromEntries(providers.map((name) => [name, 2])), consumers);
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

const addressesIn = (base, cluster, test) =>
  base.find(cluster, "EndpointSlice", test).flatMap(({ endpoints }) => endpoints.map(({ addresses }) => addresses[0]));
const isHeadless = ({ spec }) => (spec.workload?.manifests[0].spec ?? spec).clusterIP === "None";
const isSource = (slice) => !isCopy(slice);

describe.each(["mcs", "import"])("for an %s", (mechanism) => {
  const fleets = fleetsOf(mechanism);

  test("applying a plan leaves an empty plan", () => {
    check([fleets], (build) => {
      const base = build();
      const plan = planOf(base);
      const deleted = plan.changes
        .filter(({ action, kind }) => action === "delete" && kind === "Service")
        .map(({ cluster, write }) => ({ cluster, headless: isHeadless(targetOf(base, write)) }));
      const next = planOf(applyPlan(base, plan));
      // No update can make a Service headless or the reverse, so one plan deletes it and the next creates it again.
      const remakes = ({ action, kind, cluster, write }) =>
        action === "create" &&
        kind === "Service" &&
        deleted.some((old) => old.cluster === cluster && old.headless !== isHeadless(write.body));
      expect(next.changes.filter((change) => !remakes(change))).toEqual([]);
      if (next.changes.length > 0) expect(planOf(applyPlan(base, next)).changes).toEqual([]);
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
        "ServiceExport",
        "ServiceImport",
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

  test("a full mesh never echoes, and withdraws no live endpoint between two writes", () => {
    check([fc.array(fc.array(writeSlice, { maxLength: 6, size: "max" }), { maxLength: 5 })], (rounds) => {
      const base = optedIn(mechanism, false, { a: 1, b: 1, c: 1 }, CLUSTERS);
      // A derived Service selects no Pods, so an importer needs copies of its own slices too.
      const wanted = (consumer) =>
        CLUSTERS.filter((other) => mechanism === "import" || other !== consumer).flatMap((provider) =>
          addressesIn(base, provider, isSource),
        );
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
});
