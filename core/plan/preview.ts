import { sortBy } from "es-toolkit";
import type { SyncFailure } from "../flow/engine-status";
import type { Text } from "../language/text";
import { sortedUnique } from "../util/collections";
import type { Hold, HoldCode, Intent, Plan, PlannedChange } from "./types";

export type PlannedChangeView = Omit<PlannedChange, "write" | "instead" | "waits" | "provenIn" | "sourceGone">;

export interface ClusterPreview {
  cluster: string;
  changes: PlannedChangeView[];
  holds: Hold[];
  /** Rights that an access review says the engine's credentials lack. */
  denied: Text[];
  /** What the running engine, or Karmada on its behalf, fails to do here. */
  failures: Text[];
}

export interface SyncPreview {
  intent: Intent;
  clusters: ClusterPreview[];
  /** Holds on the service as a whole. */
  holds: Hold[];
  /** What the user agrees to: which kinds of thing happen in which clusters. */
  scope: string[];
  /** Asking for it would bring no endpoint anywhere, so it is not offered. */
  futile: boolean;
  /** Some objects have another owner, so adopting them is offered. */
  adoptable: boolean;
}

export interface ClusterResult {
  cluster: string;
  outcome: "done" | "unchanged" | "pending" | "skipped" | "failed";
  detail: Text;
  /** Planned changes were left when the wait ended. */
  unwritten?: true;
}

export type SyncOutcome =
  { status: "applied"; results: ClusterResult[]; warning?: Text } | { status: "changed"; preview: SyncPreview };

/**
 * What the user agrees to. Endpoints may change between a preview and its apply, but another cluster or a new Service
 * needs a new preview.
 */
function scopeOf({ changes, holds, otherOwners }: Plan): string[] {
  return sortedUnique([
    ...changes.map(({ cluster, kind, action }) =>
      kind === "Service" ? `${cluster} Service ${action}` : `${cluster} copies`,
    ),
    ...(changes.some(({ action }) => action === "adopt") ? otherOwners.map((owner) => `adopt ${owner}`) : []),
    ...holds.flatMap(({ cluster, code }) => (code === "grace" ? `${cluster} copies` : [])),
  ]);
}

function isFutile({ changes, holds }: Plan): boolean {
  const isHeld = (...codes: HoldCode[]) => holds.some(({ code }) => codes.includes(code));
  const copiesSome =
    changes.some(({ kind }) => kind === "EndpointSlice") || isHeld("grace", "slices-follow", "other-owner");
  return isHeld("not-allowed", "no-service") || (isHeld("no-route") && !copiesSome);
}

const viewOf = ({ cluster, via, action, kind, name, provider, reason, added, removed }: PlannedChange) => ({
  cluster,
  via,
  action,
  kind,
  name,
  provider,
  reason,
  added,
  removed,
});

export function previewOf(plan: Plan, intent: Intent, members: string[], failures: SyncFailure[] = []): SyncPreview {
  const names = sortedUnique([
    ...members,
    ...[...plan.changes, ...plan.holds, ...failures].flatMap(({ cluster }) => cluster ?? []),
  ]);
  const clusters = names.map((cluster) => ({
    cluster,
    changes: plan.changes.filter((change) => change.cluster === cluster).map(viewOf),
    holds: plan.holds.filter((each) => each.cluster === cluster),
    denied: [],
    failures: sortedUnique(failures.filter((each) => each.cluster === cluster).map(({ reason }) => reason)),
  }));
  return {
    intent,
    scope: scopeOf(plan),
    futile: intent === "sync" && isFutile(plan),
    adoptable: plan.otherOwners.length > 0,
    holds: plan.holds.filter(({ cluster }) => !cluster),
    clusters: sortBy(clusters, [
      ({ changes, holds, failures: failed }) =>
        changes.length + failed.length > 0 ? "0" : holds.length > 0 ? "1" : "2",
    ]),
  };
}
