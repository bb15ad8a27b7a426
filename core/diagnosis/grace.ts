import { CATALOGUE } from "../findings/catalogue";
import { alarmKey, type Draft, type Finding, isInconclusive, lowersHealth, shareConsumer } from "../findings/finding";
import { feels } from "./outlets";
import { holdWhileUnreadable } from "./reads";
import { explains, isRootCause } from "./root-causes";
import type { Timing } from "./timing";

export interface Aged {
  draft: Draft;
  beganAt?: number;
  young: boolean;
}

/** Works out when each transient draft began, and whether it is still within the grace period. */
export function age(drafts: Draft[], declaredAt: number | undefined, { now, ages, graceMs = 0 }: Timing): Aged[] {
  return drafts.map((draft) => {
    const { code, cluster, hop, gaps, covered, severity } = draft;
    if (!ages || !CATALOGUE[code].transient || covered || severity === "info") return { draft, young: false };
    const since = Math.max(draft.since ?? -Infinity, declaredAt ?? -Infinity);
    const beganAt = (gaps?.length ? gaps : [`${code} ${hop} ${cluster}`]).reduce(
      (earliest, key) => Math.min(earliest, ages.openedAt(key, since)),
      now,
    );
    return { draft, beganAt, young: now - beganAt < graceMs };
  });
}

/**
 * The drafts that may wait out the grace period: they are not urgent, and are not the cause of one that cannot wait.
 */
function stillConverging(aged: Aged[], isUrgent: (draft: Draft) => boolean): Set<Draft> {
  const waiting = new Set(aged.filter(({ draft, young }) => young && !isUrgent(draft)).map(({ draft }) => draft));
  const pressing = aged
    .filter(({ draft, beganAt }) => beganAt !== undefined && !waiting.has(draft))
    .map(({ draft }) => draft);
  for (const effect of pressing)
    for (const cause of waiting) {
      // A cause that lists its own gaps is dated by them, and not by its effects.
      if (!explains(cause, effect) || (cause.gaps && !isUrgent(effect))) continue;
      waiting.delete(cause);
      pressing.push(cause);
    }
  return waiting;
}

function settle(aged: Aged[], isUrgent: (draft: Draft) => boolean): Finding[] {
  const drafts = aged.map(({ draft }) => draft);
  const waiting = stillConverging(aged, isUrgent);
  const serious = drafts.filter((draft) => !waiting.has(draft) && !draft.covered && draft.severity !== "info");
  return aged.map(({ draft, beganAt }) => {
    const rootCause = isRootCause(draft, drafts);
    const converging = waiting.has(draft);
    // A finding is harmless if all its causes are, because the engine covers them or they are within the grace period.
    const excused = !rootCause && !isInconclusive(draft) && isRootCause(draft, serious);
    const harmless = draft.covered || converging || excused;
    return { ...draft, rootCause, converging, beganAt, severity: harmless ? "info" : draft.severity };
  });
}

/**
 * Turns drafts into findings. The grace period delays only a new alarm about a partial gap. It does not delay an error
 * in one of the outlets `withoutGrace`, an alarm that was already raised, or an alarm that replaces such a one.
 */
export function raiseAlarms(aged: Aged[], withoutGrace: string[], { past, failedReads, now }: Timing): Finding[] {
  const stood = past?.findings.filter(lowersHealth) ?? [];
  const stoodKeys = new Set(stood.map(alarmKey));
  const isUrgent = (draft: Draft) =>
    stoodKeys.has(alarmKey(draft)) ||
    (draft.severity === "error" && withoutGrace.some((outlet) => feels(outlet, draft)));
  const seen = settle(aged, isUrgent);

  const seenKeys = new Set(seen.filter(lowersHealth).map(alarmKey));
  const vanished = stood
    .filter((finding) => !seenKeys.has(alarmKey(finding)))
    .map((finding) => ({
      ...finding,
      held: holdWhileUnreadable({ ...finding, successfulReads: past?.successfulReads }, failedReads, now),
    }));
  if (vanished.length === 0) return seen;
  const held = vanished.filter((finding) => finding.held);
  const heldKeys = new Set(held.map(alarmKey));
  const replaces = (draft: Draft) =>
    vanished.some((finding) => finding.rootCause && !finding.held && shareConsumer(finding, draft));
  // A symptom does not become a problem of its own only because its cause can no longer be read.
  const staysSymptom = (finding: Finding) => stoodKeys.has(alarmKey(finding)) && !isRootCause(finding, held);
  const observed = settle(aged, (draft) => isUrgent(draft) || replaces(draft))
    .filter((each) => !heldKeys.has(alarmKey(each)))
    .map((each) => (staysSymptom(each) ? { ...each, rootCause: false } : each));
  // A held finding becomes a root cause once the finding that explained it has cleared.
  const causes = [...observed.filter(lowersHealth), ...held];
  return [...observed, ...held.map((each) => ({ ...each, rootCause: each.rootCause || isRootCause(each, causes) }))];
}
