import type { SyncFailure } from "../flow/engine-status";
import { msg, type Text } from "../language/text";
import { sentences } from "../language/words";
import { groupBy, sortedUnique } from "../util/collections";
import type { ClusterResult } from "./preview";
import type { HoldCode, Plan, PlannedChange } from "./types";

export type ChangeSummary = Pick<PlannedChange, "cluster" | "kind" | "name" | "action">;

const DONE = {
  create: (kind: string, count: number) =>
    msg("Created {kind, select, Service {the Service} other {{count, plural, one {# copy} other {# copies}}}}.", {
      kind,
      count,
    }),
  update: (kind: string, count: number) =>
    msg("Updated {kind, select, Service {the Service} other {{count, plural, one {# copy} other {# copies}}}}.", {
      kind,
      count,
    }),
  delete: (kind: string, count: number) =>
    msg("Deleted {kind, select, Service {the Service} other {{count, plural, one {# copy} other {# copies}}}}.", {
      kind,
      count,
    }),
  "hand-over": (kind: string, count: number) =>
    msg("Handed over {kind, select, Service {the Service} other {{count, plural, one {# copy} other {# copies}}}}.", {
      kind,
      count,
    }),
  adopt: (kind: string, count: number) =>
    msg("Adopted {kind, select, Service {the Service} other {{count, plural, one {# copy} other {# copies}}}}.", {
      kind,
      count,
    }),
};
const PENDING: HoldCode[] = ["grace", "removal-pending", "loading"];
const SKIPPED: HoldCode[] = ["unreadable", "no-route", "namespace-missing", "karmada-decides", "name-taken", "overlap"];

function describe(changes: ChangeSummary[]): Text {
  const parts = [...groupBy(changes, ({ action, kind }) => `${action} ${kind}`).values()].map((group) =>
    DONE[group[0].action](group[0].kind, group.length),
  );
  return sentences(...parts);
}

/** Whether an engine may yet make some of the plan's changes, as no failure accounts for them. */
export function hasWorkLeft({ changes, holds }: Plan, failures: SyncFailure[]): boolean {
  const isStuck = (cluster: string) =>
    holds.some((each) => each.cluster === cluster && (each.code === "other-owner" || each.code === "name-taken"));
  return changes.some(
    ({ cluster, name, waits }) =>
      !(waits && isStuck(cluster)) &&
      !failures.some((failure) => failure.cluster === cluster && (waits || (failure.names?.includes(name) ?? true))),
  );
}

/** What became of each cluster, from the changes that were planned on the way and the plan that is left. */
export function resultsOf(
  members: string[],
  planned: ChangeSummary[],
  left: Plan,
  failures: SyncFailure[],
): ClusterResult[] {
  return sortedUnique([
    ...members,
    ...[...planned, ...failures, ...left.holds.filter(({ code }) => code === "other-owner")].flatMap(
      ({ cluster }) => cluster ?? [],
    ),
  ]).map((cluster) => {
    const result = (outcome: ClusterResult["outcome"], detail: Text) => ({ cluster, outcome, detail });
    const held = (codes: HoldCode[]) =>
      left.holds.find((each) => each.cluster === cluster && codes.includes(each.code))?.reason;
    const failure = failures.find((each) => each.cluster === cluster);
    const done = planned.filter((change) => change.cluster === cluster);
    const [pending, skipped] = [held(PENDING), held(SKIPPED)];
    const failed = failure?.reason ?? held(["other-owner"]);
    if (failed) return result("failed", failed);
    if (left.changes.some((change) => change.cluster === cluster))
      return { ...result("pending", msg("The engine has not written this yet.")), unwritten: true };
    if (pending) return result("pending", pending);
    if (done.length > 0 && !held(["unreadable"]))
      return result("done", skipped ? sentences(describe(done), skipped) : describe(done));
    return skipped ? result("skipped", skipped) : result("unchanged", msg("Nothing to change."));
  });
}
