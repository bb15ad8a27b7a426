import { maxBy, minBy, partition } from "es-toolkit";
import type { MultiClusterService } from "../objects/karmada";
import { FINALIZER } from "../objects/keys";
import { conditionOf, createdAt, timeOf } from "../objects/meta";

/** A controller that runs accepts some service in this time, however many are waiting. */
const PROGRESS_WITHIN_MS = 20_000;

const created = (mcs: MultiClusterService) => createdAt(mcs) ?? 0;

export const acceptedAt = (mcs: MultiClusterService) =>
  timeOf(conditionOf(mcs, "ServiceApplied")?.lastTransitionTime) ?? created(mcs);

/**
 * No API shows whether the MultiClusterService feature gate is on, so this looks at what Karmada has accepted.
 * `overdue` has waited while Karmada accepted nothing, and nothing newer has overtaken it. The others that are
 * `waiting` are only a backlog.
 */
export function acceptanceOf(all: readonly MultiClusterService[], now: number) {
  const [accepted, waiting] = partition(
    all.filter(({ spec, metadata }) => spec.types.includes("CrossCluster") && !metadata.deletionTimestamp),
    ({ metadata }) => metadata.finalizers.includes(FINALIZER.mcs),
  );
  const [lastAccepted, newest] = [maxBy(accepted, acceptedAt), maxBy(accepted, created)];
  const next = minBy(newest ? waiting.filter((mcs) => created(mcs) >= created(newest)) : waiting, created);
  const idleSince = Math.max(next ? created(next) : now, lastAccepted ? acceptedAt(lastAccepted) : 0);
  return { lastAccepted, waiting, overdue: now - idleSince > PROGRESS_WITHIN_MS ? next : undefined };
}
