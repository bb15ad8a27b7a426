import { sortBy } from "es-toolkit";
import type { Text } from "../language/text";
import { sortedUnique } from "../util/collections";
import type { Hold, HoldCode, Intent, Plan, PlannedChange } from "./types";

export type PlannedChangeView = Omit<PlannedChange, "write">;

export interface ClusterPreview {
  cluster: string;
  changes: PlannedChangeView[];
  holds: Hold[];
  /** Rights that an access review says the engine's credentials lack. */
  denied: Text[];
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
function scopeOf({ changes, holds }: Plan): string[] {
  return sortedUnique([
    ...changes.map(({ cluster, kind, action }) =>
      kind === "Service" ? `${cluster} Service ${action}` : `${cluster} copies`,
    ),
    ...holds.flatMap(({ cluster, code }) => (code === "grace" ? `${cluster} copies` : [])),
  ]);
}

function isFutile({ changes, holds }: Plan): boolean {
  const isHeld = (...codes: HoldCode[]) => holds.some(({ code }) => codes.includes(code));
  const copiesSome = changes.some(({ kind }) => kind === "EndpointSlice") || isHeld("grace", "slices-follow");
  return isHeld("not-allowed", "no-service") || (isHeld("no-route") && !copiesSome);
}

export function previewOf(plan: Plan, intent: Intent, members: string[]): SyncPreview {
  const names = sortedUnique([...members, ...[...plan.changes, ...plan.holds].flatMap(({ cluster }) => cluster ?? [])]);
  const clusters = names.map((cluster) => ({
    cluster,
    changes: plan.changes.filter((change) => change.cluster === cluster).map(({ write: _, ...view }) => view),
    holds: plan.holds.filter((each) => each.cluster === cluster),
    denied: [],
  }));
  return {
    intent,
    scope: scopeOf(plan),
    futile: intent === "sync" && isFutile(plan),
    holds: plan.holds.filter(({ cluster }) => !cluster),
    clusters: sortBy(clusters, [({ changes, holds }) => (changes.length > 0 ? "0" : holds.length > 0 ? "1" : "2")]),
  };
}
