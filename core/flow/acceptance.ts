import { maxBy, minBy, partition } from "es-toolkit";
import type { MultiClusterService } from "../objects/karmada";
import { FINALIZER } from "../objects/keys";
import { conditionOf, createdAt, timeOf } from "../objects/meta";
import { memo } from "../util/memo";

/** A controller that runs accepts some service in this time, however many are waiting. */
const PROGRESS_WITHIN_MS = 20_000;
/** One that has no backlog accepts each service well within this time. */
const PROMPT_MS = 10_000;

const created = memo((mcs: MultiClusterService) => createdAt(mcs) ?? 0);

const appliedAt = (mcs: MultiClusterService) => timeOf(conditionOf(mcs, "ServiceApplied")?.lastTransitionTime);

export const acceptedAt = memo((mcs: MultiClusterService) => appliedAt(mcs) ?? created(mcs));

/** Whether Karmada has only just got to the service, or has yet to. */
export const isJustTakenUp = (mcs: MultiClusterService, now: number) =>
  now - (appliedAt(mcs) ?? now) < PROGRESS_WITHIN_MS;

const queueOf = memo((all: readonly MultiClusterService[]) => {
  const [accepted, waiting] = partition(
    all.filter(({ spec, metadata }) => spec.types.includes("CrossCluster") && !metadata.deletionTimestamp),
    ({ metadata }) => metadata.finalizers.includes(FINALIZER.mcs),
  );
  const newest = maxBy(accepted, created);
  // A service that a newer one has overtaken is not waiting for the gate.
  const next = minBy(newest ? waiting.filter((mcs) => created(mcs) >= created(newest)) : waiting, created);
  return { lastAccepted: maxBy(accepted, acceptedAt), next, waiting: waiting.length > 0 };
});

/**
 * No API shows whether the MultiClusterService feature gate is on, so this looks at what Karmada has accepted.
 * `overdue` has waited while Karmada accepted nothing. With a `backlog`, it accepts services, but late.
 */
export function acceptanceOf(all: readonly MultiClusterService[], now: number) {
  const { lastAccepted, next, waiting } = queueOf(all);
  const progressAt = lastAccepted ? acceptedAt(lastAccepted) : 0;
  const isRecent = (time: number) => now - time <= PROGRESS_WITHIN_MS;
  return {
    lastAccepted,
    waiting,
    overdue: next && !isRecent(Math.max(created(next), progressAt)) ? next : undefined,
    backlog: lastAccepted !== undefined && isRecent(progressAt) && progressAt - created(lastAccepted) > PROMPT_MS,
  };
}
