import fc from "fast-check";
import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { targets } from "@/lab/shapes/karmada";
import { CHANGES, fleets, stage, steps, truthOf } from "@/tests/support/changes";
import { policy } from "@/tests/support/manifests";
import { carryOut, drainable, edited, withdraw } from "@/tests/support/scene-drain";

const CLUSTERS = ["a", "b", "c", "d", "e"];
const EVERYWHERE = { clusters: CLUSTERS, pods: Object.fromEntries(CLUSTERS.map((name) => [name, 1])) };

/** Either cluster may go first, and may be back before the other goes. */
const sequences = fc.constantFrom(
  ...["+a +b -a -b", "+a +b -b -a", "+b +a -a -b", "+b +a -b -a", "+a -a +b -b", "+a +b -a +a -b -a"].map((text) =>
    text.split(" ").map(([sign, cluster]) => [sign === "+" ? "drain" : "restore", cluster]),
  ),
);

/** `c` stays a provider, so that both drains are allowed. */
const providerLists = fc
  .tuple(fc.shuffledSubarray(CLUSTERS, { minLength: 5 }), fc.subarray(["d", "e"]))
  .map(([order, absent]) => order.filter((name) => !absent.includes(name)));

const editsOf = (lists) =>
  fc.array(
    fc.option(fc.record({ list: fc.constantFrom(...lists, "label"), name: fc.constantFrom("d", "e") }), { freq: 2 }),
    { minLength: 6, maxLength: 6 },
  );

const toggled = (names, name) => (names.includes(name) ? names.filter((each) => each !== name) : [...names, name]);

const namesIn = (list) => (list?.length ? list.map(({ name }) => name) : CLUSTERS);

/** Runs the drains in one scene, and the others' edits both there and in a twin that nobody drains. */
function play(make, sequence, edits, edit) {
  const [base, twin] = [make(), make()];
  for (const [index, [type, cluster]] of sequence.entries()) {
    expect(carryOut(base, type, cluster), `${type} ${cluster}`).toBe(true);
    const other = edits[index];
    for (const object of other ? [edited(base), edited(twin)] : []) {
      if (other.list === "label") object.metadata.labels = { ...object.metadata.labels, [other.name]: `${index}` };
      else edit(object.spec, other);
    }
  }
  const [ours, theirs] = [edited(base), edited(twin)];
  expect(ours.metadata.annotations).toEqual({});
  expect(ours.metadata.labels).toEqual(theirs.metadata.labels);
  const touched = edits.slice(0, sequence.length).map((each) => each?.list);
  return { ours: ours.spec, theirs: theirs.spec, touched };
}

test("restores give a MultiClusterService back as it was, with what others have changed meanwhile", () => {
  const lists = ["providerClusters", "consumerClusters"];
  const consumerLists = fc.shuffledSubarray(["a", "b", "d"]).map((names) => [...names, "c"]);
  fc.assert(
    fc.property(
      fc.option(providerLists, { freq: 2 }),
      fc.option(consumerLists),
      sequences,
      editsOf(lists),
      (providers, consumers, sequence, edits) => {
        const make = () => {
          const base = drainable({ ...EVERYWHERE, consumers: CLUSTERS, lists: false });
          if (providers) edited(base).spec.providerClusters = targets(providers);
          if (consumers) edited(base).spec.consumerClusters = targets(consumers);
          return base;
        };
        const { ours, theirs, touched } = play(make, sequence, edits, (spec, { list, name }) => {
          spec[list] = targets(toggled(namesIn(spec[list]), name));
        });
        for (const list of lists) {
          if (touched.includes(list)) expect(namesIn(ours[list]).toSorted()).toEqual(namesIn(theirs[list]).toSorted());
          else expect(ours[list]).toEqual(theirs[list]);
        }
      },
    ),
    { numRuns: 150 },
  );
});

test("restores give an export's policy back as it was, with what others have changed meanwhile", () => {
  const placements = fc.constantFrom(
    {},
    { clusterAffinity: { clusterNames: ["b", "a", "c"] } },
    {
      clusterAffinity: {
        exclude: ["e"],
        labelSelector: { matchExpressions: [{ key: "x", operator: "DoesNotExist" }] },
      },
    },
    {
      clusterAffinities: [
        { affinityName: "first", clusterNames: ["a", "b", "c"], overflowAffinities: [{ affinityName: "more" }] },
        { affinityName: "second", exclude: ["a"] },
      ],
    },
  );
  fc.assert(
    fc.property(placements, sequences, editsOf(["exclude"]), (placement, sequence, edits) => {
      const make = () => drainable({ ...EVERYWHERE, mechanism: "import", placement });
      const affinityIn = ({ placement }) => placement.clusterAffinities?.[0] ?? placement.clusterAffinity;
      const { ours, theirs, touched } = play(make, sequence, edits, (spec, { name }) => {
        if (!affinityIn(spec)) spec.placement.clusterAffinity = {};
        affinityIn(spec).exclude = toggled(affinityIn(spec).exclude ?? [], name);
      });
      if (touched.includes("exclude"))
        expect(affinityIn(ours)?.exclude ?? []).toEqual(affinityIn(theirs)?.exclude ?? []);
      else expect(ours).toEqual(theirs);
    }),
    { numRuns: 100 },
  );
});

/** The consumer calls only b's dead endpoints, and has a's as terminating. Draining b makes it fall back to that. */
const CURED_BY_A_DRAIN = [
  { mechanism: "mcs", pods: { a: 1, b: 2 }, consumers: ["c"] },
  [
    { change: "terminate", which: 0 },
    { change: "carry" },
    { change: "scale", which: 1, amount: 0 },
    { change: "scale", which: 0, amount: 1 },
  ],
  ["a", "b"],
];

test("no drain leaves a consumer that had a live endpoint without one, whatever state the fleet is in", () => {
  let written = 0;
  fc.assert(
    fc.property(fleets, steps, fc.shuffledSubarray(["a", "b", "c"], { minLength: 2 }), (options, changes, drained) => {
      const base = stage(options);
      if (options.mechanism === "import") base.add(HUB, policy("ServiceExport", base.providers));
      for (const { change, which, amount } of changes.slice(0, 6)) CHANGES[change](base, which, amount);
      const answered = () => truthOf(base).filter(({ read, someAnswer }) => read && someAnswer);
      const before = answered().map(({ cluster }) => cluster);
      // Karmada follows only after the last drain, so that each is judged while the copies of the others remain.
      const out = drained.filter((cluster) => carryOut(base, "drain", cluster));
      for (const cluster of out) withdraw(base, cluster);
      written += out.length;
      // A consumer can gain an answer in one way: its dead endpoints go, and it falls back to terminating ones.
      const after = answered().filter(({ cluster, counts }) => before.includes(cluster) || counts.usable > 0);
      expect(after.map(({ cluster }) => cluster)).toEqual(before);
      if (options.mechanism === "mcs") expect(edited(base).spec.providerClusters).not.toHaveLength(0);
    }),
    { numRuns: 401, examples: [CURED_BY_A_DRAIN] },
  );
  expect(written).toBeGreaterThan(50);
});
