import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { causesOf, scene } from "@/tests/support/scene";
import { applyPlan, holdsOf, planOf, stepsOf, synced } from "@/tests/support/scene-sync";
import { previewOf } from "./preview";

const OLD = "uid-of-the-control-plane";

/** The control plane has a new UID, and the provider's Pods have been replaced since. */
const restored = (base = scene({ gate: false })) =>
  synced(base)
    .lease("fairlead-sync", 1)
    .setPods("a", 2, { first: 5 })
    .edit(HUB, "Namespace", ({ metadata }) => Object.assign(metadata, { uid: "new" }));

const asking = (owners, base) =>
  base.edit(HUB, "MultiClusterService", ({ metadata }) =>
    Object.assign(metadata.annotations, { "fairlead.dev/adopt": owners }),
  );

test.each([
  ["directly", () => restored()],
  ["through Works", () => restored(scene({ gate: false }).noRoute("b"))],
])("what another control plane wrote %s is left alone, unless the annotation names it", (_, build) => {
  for (const base of [build(), asking("someone-else", build())])
    expect([stepsOf(planOf(base)), holdsOf(planOf(base))]).toEqual([[], ["other-owner@b"]]);

  const base = asking(`someone-else,${OLD}`, build());
  const plan = planOf(base);
  expect(plan.changes.filter(({ waits }) => !waits).map(({ action }) => action)).toEqual(["adopt", "adopt"]);
  expect(previewOf(plan, "sync", []).scope).toContain(`adopt ${OLD}`);
  applyPlan(base, { changes: plan.changes.filter(({ waits }) => !waits) });
  applyPlan(base, planOf(base));
  expect([
    planOf(base).changes,
    JSON.stringify([base.in(HUB), base.in("b")].flat().filter(({ kind }) => kind !== "MultiClusterService")).includes(
      OLD,
    ),
  ]).toEqual([[], false]);
});

test("the diagnosis blames the other owner, and not Karmada", () => {
  const diagnosis = restored().diagnose();
  expect([diagnosis.health, causesOf(diagnosis)]).toEqual(["broken", ["sync-owner-differs@b"]]);
});
