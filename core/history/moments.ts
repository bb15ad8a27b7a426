import type { Moment } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { reachesNothing } from "../diagnosis/outlets";
import { CATALOGUE } from "../findings/catalogue";
import {
  alarmKey,
  type Finding,
  hasInternalError,
  isCause,
  isFoundByTest,
  isInconclusive,
  lowersHealth,
  shareConsumer,
} from "../findings/finding";
import { type Health, isWorse } from "../findings/standing";
import { isDeclared } from "../flow/declaration";
import { membersOf } from "../flow/members";
import type { Supply } from "../flow/types";
import { msg, type Text } from "../language/text";
import { sentences } from "../language/words";
import { effectOf } from "../report/effect";
import { STATE_OF_HEALTH } from "../report/health";
import { passFrom } from "../traffic/standing";

/** A cure moves from hop to hop, and each hop lags for a moment. A lag that is shorter than this was no fault. */
const IN_TRANSIT_MS = 1000;

/** A root cause that is in the timeline, and has not been seen to clear. */
interface Open extends Pick<Finding, "code" | "cluster" | "consumers"> {
  /** The alarms that were present when it was last seen. A newer alarm may be hiding it. */
  beside: ReadonlySet<string>;
  /** Absent if an earlier run saw it begin. */
  beganAt?: number;
  /** An earlier run saw it last. */
  carried?: boolean;
}

export interface TimelineMoment extends Moment {
  /** Set where a root cause begins. It is `atLeast` where that was not watched. */
  onset?: { alarm: string; atLeast: boolean };
  /** An alarm that was only a change in transit. The history drops its onset, and does not keep this either. */
  withdraws?: string;
}

/** The service as the timeline last saw it. The next diagnosis is compared with this. */
export interface TimelineState {
  health: Health;
  healthSince: number;
  declared: boolean;
  supplies: Map<string, Supply>;
  open: Map<string, Open>;
  /** An earlier run saw it last, so whatever differs now changed at a time that is not known. */
  carried?: boolean;
}

/** What a later run needs of a timeline. It is stored, so its fields may only be added to. */
export interface KeptTimeline extends Pick<TimelineState, "health" | "declared"> {
  open: Pick<Open, "code" | "cluster" | "consumers">[];
}

export const keepTimeline = ({ health, declared, open }: TimelineState): KeptTimeline => ({
  health,
  declared,
  open: [...open.values()].map(({ code, cluster, consumers }) => ({ code, cluster, consumers })),
});

export const resumeTimeline = ({ health, declared, open }: KeptTimeline, at: number): TimelineState => ({
  health,
  declared,
  healthSince: at,
  supplies: new Map(),
  open: new Map(
    open
      .filter(({ code }) => code in CATALOGUE)
      .map((cause) => [alarmKey(cause), { ...cause, beside: new Set(), carried: true }]),
  ),
  carried: true,
});

const change = (at: number, state: Moment["state"], text: Text): Moment => ({ at, source: "change", state, text });

function consumerMoments(last: TimelineState, { flow, standings }: Diagnosis, at: number): Moment[] {
  return flow.consumers.flatMap(({ cluster, supply }) => {
    const before = last.supplies.get(cluster);
    if (!before || before === supply) return [];
    const lostAt = standings.get(cluster)?.lacksReadySince ?? at;
    if (supply === "live") return change(at, "passed", msg("{cluster} has live endpoints.", { cluster }));
    if (supply === "terminating")
      return change(lostAt, "warning", msg("{cluster} has only terminating endpoints left.", { cluster }));
    if (!reachesNothing(supply) || reachesNothing(before)) return [];
    if (supply === "doubted")
      return change(lostAt, "failed", msg("In {clusters}, no endpoint is known to be alive.", { clusters: cluster }));
    return before === "live" || before === "terminating"
      ? change(before === "live" ? lostAt : at, "failed", msg("{cluster} lost its last live endpoint.", { cluster }))
      : change(lostAt, "failed", msg("{cluster} has no live endpoint.", { cluster }));
  });
}

/** Updates the open causes, and returns an entry for each that has begun or ended. */
function causeMoments(open: Map<string, Open>, diagnosis: Diagnosis, at: number, notBefore: number): TimelineMoment[] {
  const { flow, findings, standings } = diagnosis;
  const alarms = findings.filter(({ severity }) => severity !== "info");
  const beside = new Set(alarms.map(alarmKey));
  const moments: TimelineMoment[] = [];
  for (const finding of alarms) {
    const { code, cluster, consumers, severity, summary, onset, beganAt = at } = finding;
    const key = alarmKey(finding);
    if (!open.has(key) && !isCause(finding)) continue;
    if (!open.has(key))
      moments.push({
        at: Math.max(beganAt, notBefore),
        source: "finding",
        state: severity === "error" ? "failed" : "warning",
        text: summary,
        onset: { alarm: key, atLeast: onset?.atLeast === true },
      });
    open.set(key, { code, cluster, consumers, beside, beganAt: open.has(key) ? open.get(key)?.beganAt : beganAt });
  }
  const members = [flow.facts.fleet.controlPlane, ...membersOf(flow).map(({ cluster }) => cluster)];
  for (const [key, cause] of open) {
    if (beside.has(key) || hasInternalError(diagnosis)) continue;
    const { code, cluster, consumers, beganAt = -Infinity } = cause;
    const label = cluster ? msg("{object} in {cluster}", { object: code, cluster }) : code;
    const hidden =
      !isInconclusive(cause) &&
      (findings.some(
        (other) =>
          // After a restart nothing is held, so a cluster that cannot be read may hide it too.
          (lowersHealth(other) || (cause.carried && isInconclusive(other))) &&
          !cause.beside.has(alarmKey(other)) &&
          shareConsumer(cause, other),
      ) ||
        [...standings].some(
          ([outlet, { held, starting }]) => (held || starting) && (consumers?.includes(outlet) ?? true),
        ));
    if (hidden) continue;
    open.delete(key);
    // Taking a cluster off the lists mends nothing in it.
    const removed = cluster !== undefined && !members.includes(cluster) && CATALOGUE[code].hop !== "declared";
    // A failed test also ends by age, or with its endpoints, and neither shows a cure.
    const lapsed = isFoundByTest(cause) && !passFrom(flow, consumers ?? []);
    moments.push({
      at,
      source: "finding",
      ...(removed || lapsed
        ? { state: "waiting", text: msg("No longer applies: {finding}.", { finding: label }) }
        : { state: "passed", text: msg("Cleared: {finding}.", { finding: label }) }),
      ...(CATALOGUE[code].transient && at - beganAt < IN_TRANSIT_MS && { withdraws: key }),
    });
  }
  return moments;
}

/** When the health really changed. A fault that had to outlast the grace period began before it was raised. */
function turnedAt(last: TimelineState, { health, findings, standings }: Diagnosis, at: number): number {
  if (!isWorse(health, last.health) || health === "unknown") return at;
  const starts =
    health === "broken"
      ? [...standings.values()]
          .filter((standing) => standing.health === health)
          .map(({ lacksReadySince }) => lacksReadySince)
      : findings.filter(lowersHealth).map(({ beganAt }) => beganAt);
  return Math.max(last.healthSince, Math.min(at, ...starts.map((start) => start ?? at)));
}

function turnOf(last: TimelineState | undefined, health: Health): Text {
  if (!last)
    return msg(
      "It was {health, select, broken {broken} degraded {degraded} healthy {healthy} other {unknown}} when first seen.",
      { health },
    );
  return last.carried
    ? msg(
        "It was {health, select, broken {broken} degraded {degraded} healthy {healthy} other {unknown}} when Fairlead saw it again.",
        { health },
      )
    : msg("It turned {health, select, broken {broken} degraded {degraded} healthy {healthy} other {unknown}}.", {
        health,
      });
}

/** The timeline's entries for one diagnosis, each at the time that it began. */
export function momentsOf(
  last: TimelineState | undefined,
  diagnosis: Diagnosis,
  at: number,
): { moments: TimelineMoment[]; timeline: TimelineState } {
  const { flow, health } = diagnosis;
  const declared = hasInternalError(diagnosis) ? last?.declared === true : isDeclared(flow.declaration);
  const turned = last?.health !== health;
  const deleted = last?.declared === true && !declared;
  const timeline: TimelineState = {
    health,
    declared,
    healthSince: !last ? at : turned ? turnedAt(last, diagnosis, at) : last.healthSince,
    supplies: new Map(flow.consumers.map(({ cluster, supply }) => [cluster, supply])),
    // The faults of a deleted service were not cured.
    open: new Map(deleted ? [] : last?.open),
  };

  const turn = () => sentences(turnOf(last, health), health !== "healthy" && effectOf(diagnosis));
  return {
    timeline,
    moments: [
      ...(deleted ? [change(at, "warning", msg("Its declaration was deleted."))] : []),
      ...(last ? consumerMoments(last, diagnosis, at) : []),
      ...causeMoments(timeline.open, diagnosis, at, last?.healthSince ?? at),
      ...(turned ? [change(timeline.healthSince, STATE_OF_HEALTH[health], turn())] : []),
    ],
  };
}
