import { msg } from "../language/text";
import { listed, sentences } from "../language/words";
import type { SyncOutcome, SyncPreview } from "../plan/preview";
import type { BatchPreview, BatchResult } from "./batch";
import type { Committed, Review } from "./types";

// What a batch says of each service, before and after.

type Without<T> = T extends unknown ? Omit<T, "id"> : never;

/** `plan` is what the engine would write, where the action starts or stops a sync. */
export function previewItem(review: Review, plan?: SyncPreview): Without<BatchPreview> {
  const { operations, effects, checks, signature, unfinished, caveat } = review;
  const errors = checks.filter(({ severity }) => severity === "error").map(({ message }) => message);
  if (errors.length > 0) return { skipped: sentences(...errors), needless: false };
  // A service that has opted in may still have writes left, as when they failed.
  if (operations.length === 0 && !unfinished && !plan?.clusters.some(({ changes }) => changes.length > 0))
    return { skipped: checks[0]?.message ?? msg("Nothing to change."), needless: true };
  if (plan?.futile) {
    const holds = [...plan.holds, ...plan.clusters.flatMap((cluster) => cluster.holds)];
    const why = holds.map(({ reason }) => reason);
    return { skipped: sentences(msg("Sync cannot help here, so nothing is written."), ...why), needless: false };
  }
  return { operations, effects, checks, signature, plan, caveat };
}

export const CHANGED_SINCE: Without<BatchResult> = {
  outcome: "failed",
  detail: msg("It changed after the preview, so nothing was written."),
};

export function resultOfCommit(committed: Committed, { operations }: Review): Without<BatchResult> {
  if (committed.status === "changed") return CHANGED_SINCE;
  if (committed.status === "done")
    return operations.length > 0
      ? {
          outcome: "written",
          detail: listed(operations.map(({ title }) => title)),
        }
      : { outcome: "unchanged", detail: msg("Someone else has made the same change.") };
  const { failed, reason, done } = committed;
  const before =
    done.length > 0 ? msg("Written: {objects}.", { objects: listed(done, 20) }) : msg("Nothing was written.");
  return { outcome: "failed", detail: sentences(msg("{step} failed.", { step: failed }), reason, before) };
}

/** A service fares as its worst cluster does. */
export function resultOfSync(outcome: SyncOutcome): Without<BatchResult> {
  if (outcome.status === "changed") return CHANGED_SINCE;
  const { results, warning } = outcome;
  const worst = (["failed", "pending", "skipped"] as const).find((each) =>
    results.some((result) => result.outcome === each),
  );
  const details = results
    .filter((result) => result.outcome !== "unchanged")
    .map(({ cluster, detail }) => msg("{cluster}: {detail}", { cluster, detail }));
  return {
    // The annotation was written, so the service as a whole was not skipped.
    outcome: worst === "skipped" ? "pending" : (worst ?? "done"),
    detail: sentences(...(details.length > 0 ? details : [msg("Nothing had to change in the members.")])),
    warning,
  };
}
