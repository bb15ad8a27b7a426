import fc from "fast-check";
import { expect, test } from "vitest";
import { amendEdit, mergeEdit } from "./merge";

const NAMES = ["a", "b", "c", "d"];
const FIELDS = ["providers", "consumers"];
const FORM = {
  goal: "cross-cluster",
  namespace: "shop",
  name: "cart",
  providers: ["a", "b"],
  consumers: ["c"],
  sync: true,
};

const clusters = fc.oneof(
  { arbitrary: fc.shuffledSubarray(NAMES, { minLength: 1 }), weight: 3 },
  { arbitrary: fc.constant("all"), weight: 1 },
);
const forms = fc.record({ providers: clusters, consumers: clusters, sync: fc.boolean() });

/** Every yes-or-no that a form holds. A cluster that joins later stands for what "all" adds to any list. */
const choicesOf = (form) =>
  Object.fromEntries([
    ["sync", form.sync],
    ...FIELDS.flatMap((field) =>
      [...NAMES, "future"].map((name) => [`${field} ${name}`, form[field] === "all" || form[field].includes(name)]),
    ),
  ]);

/** The choices in which `merged` is neither side's change, nor what both left alone. */
function lostIn(merged, ...sides) {
  const [result, loaded, mine, theirs] = [merged, ...sides].map(choicesOf);
  return Object.keys(result).filter((key) => {
    const changed = mine[key] !== loaded[key] || theirs[key] !== loaded[key];
    return (result[key] !== loaded[key]) !== changed;
  });
}

const outside = (fields, lost) => lost.filter((key) => !fields.includes(key.split(" ")[0]));

test("no change of either side is lost unless its list is named as a conflict, and no list becomes empty", () => {
  fc.assert(
    fc.property(forms, forms, forms, (baseline, form, current) => {
      const { merged, conflicts } = mergeEdit({ baseline, form }, current);
      expect(outside(conflicts, lostIn(merged, baseline, form, current))).toEqual([]);
      expect(FIELDS.filter((field) => merged[field].length === 0)).toEqual([]);
    }),
    { numRuns: 3000 },
  );
});

test("a conflict is raised only where no list could hold both changes", () => {
  const lists = ["all", ...Array.from({ length: 15 }, (_, bits) => NAMES.filter((_, at) => (bits + 1) & (1 << at)))];
  fc.assert(
    fc.property(forms, forms, forms, (baseline, form, current) => {
      const { merged, conflicts } = mergeEdit({ baseline, form }, current);
      for (const field of conflicts)
        for (const list of lists)
          expect(lostIn({ ...merged, [field]: list }, baseline, form, current).join()).toContain(field);
    }),
    { numRuns: 1000 },
  );
});

test("settling a conflict takes the chosen side for that list, and touches nothing else", () => {
  fc.assert(
    fc.property(forms, forms, forms, fc.boolean(), (baseline, form, current, keepMine) => {
      const before = mergeEdit({ baseline, form }, current);
      const [field, ...others] = before.conflicts;
      fc.pre(field !== undefined);
      const chosen = { [field]: (keepMine ? form : current)[field] };
      const after = mergeEdit(amendEdit({ baseline, form }, current, chosen), current);
      expect(choicesOf(after.merged)).toEqual(choicesOf({ ...before.merged, ...chosen }));
      expect(after.conflicts).toEqual(others);
    }),
    { numRuns: 500 },
  );
});

test.each([
  ["each adds a cluster", { consumers: ["c", "a"] }, { consumers: ["c", "d"] }, { consumers: ["a", "c", "d"] }],
  [
    "mine only reorders what they cut, and they stop the sync",
    { providers: ["b", "a"], consumers: ["c", "a"], sync: true },
    { providers: ["a"], consumers: ["c", "d"], sync: false },
    { providers: ["a"], consumers: ["a", "c", "d"], sync: false },
  ],
])("when %s, both changes stand", (_, mine, theirs, merged) => {
  expect(mergeEdit({ baseline: FORM, form: { ...FORM, ...mine } }, { ...FORM, ...theirs })).toEqual({
    merged: { ...FORM, ...merged },
    conflicts: [],
  });
});

test("the user can undo another's change once it is in view", () => {
  const current = { ...FORM, providers: ["a"] };
  const edit = amendEdit({ baseline: FORM, form: FORM }, current, { providers: ["a", "b"] });
  expect(mergeEdit(edit, current).merged.providers).toEqual(["a", "b"]);
});
