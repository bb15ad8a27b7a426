import type { Moment } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { reachesNothing } from "../diagnosis/outlets";
import { CATALOGUE } from "../findings/catalogue";
import {
  alarmKey,
  type Finding,
  hasInternalError,
  isCause,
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
import { effectOf } from "./effect";
import { STATE_OF_HEALTH } from "./health";

/** A root cause that is in the timeline, and has not been seen to clear. */
interface Open extends Pick<Finding, "code" | "cluster" | "consumers"> {
  /** The alarms that were present when it was last seen. A newer alarm may be hiding it. */
  beside: ReadonlySet<string>;
}

/** The service as the timeline last saw it. The next diagnosis is compared with this. */
export interface TimelineState {
  health: Health;
  healthSince: number;
  declared: boolean;
  ready: Map<string, number | null>;
  supplies: Map<string, Supply>;
  open: Map<string, Open>;
}

const change = (at: number, state: Moment["state"], text: Text): Moment => ({ at, source: "change", state, text });

function providerMoments(last: TimelineState, now: TimelineState, at: number): Moment[] {
  return [...now.ready].flatMap(([cluster, ready]) => {
    const before = last.ready.get(cluster);
    return before === undefined || before === ready
      ? []
      : change(
          at,
          "waiting",
          msg("Ready endpoints in {cluster} went from {before} to {after}.", {
            cluster,
            before: before ?? msg("unknown", { meaning: "number" }),
            after: ready ?? msg("unknown", { meaning: "number" }),
          }),
        );
  });
}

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
function causeMoments(open: Map<string, Open>, diagnosis: Diagnosis, at: number, notBefore: number): Moment[] {
  const { flow, findings, standings } = diagnosis;
  const alarms = findings.filter(({ severity }) => severity !== "info");
  const beside = new Set(alarms.map(alarmKey));
  const moments: Moment[] = [];
  for (const finding of alarms) {
    const { code, cluster, consumers, severity, summary, beganAt = at } = finding;
    const key = alarmKey(finding);
    if (!open.has(key) && !isCause(finding)) continue;
    if (!open.has(key))
      moments.push({
        at: Math.max(beganAt, notBefore),
        source: "finding",
        state: severity === "error" ? "failed" : "warning",
        text: summary,
      });
    open.set(key, { code, cluster, consumers, beside });
  }
  const members = [flow.facts.fleet.controlPlane, ...membersOf(flow).map(({ cluster }) => cluster)];
  for (const [key, cause] of open) {
    if (beside.has(key) || hasInternalError(diagnosis)) continue;
    const { code, cluster, consumers } = cause;
    const label = cluster ? msg("{object} in {cluster}", { object: code, cluster }) : code;
    const hidden =
      !isInconclusive(cause) &&
      (findings.some(
        (other) => lowersHealth(other) && !cause.beside.has(alarmKey(other)) && shareConsumer(cause, other),
      ) ||
        [...standings].some(
          ([outlet, { held, starting }]) => (held || starting) && (consumers?.includes(outlet) ?? true),
        ));
    if (hidden) continue;
    open.delete(key);
    // Taking a cluster off the lists mends nothing in it.
    const removed = cluster !== undefined && !members.includes(cluster) && CATALOGUE[code].hop !== "declared";
    moments.push(
      removed
        ? { at, source: "finding", state: "waiting", text: msg("No longer applies: {finding}.", { finding: label }) }
        : { at, source: "finding", state: "passed", text: msg("Cleared: {finding}.", { finding: label }) },
    );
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

/** The timeline's entries for one diagnosis, each at the time that it began. */
export function momentsOf(
  last: TimelineState | undefined,
  diagnosis: Diagnosis,
  at: number,
): { moments: Moment[]; timeline: TimelineState } {
  const { flow, health } = diagnosis;
  const declared = hasInternalError(diagnosis) ? last?.declared === true : isDeclared(flow.declaration);
  const turned = last?.health !== health;
  const deleted = last?.declared === true && !declared;
  const timeline: TimelineState = {
    health,
    declared,
    healthSince: !last ? at : turned ? turnedAt(last, diagnosis, at) : last.healthSince,
    ready: new Map(flow.providers.map(({ cluster, ready, verified }) => [cluster, verified ? ready : null])),
    supplies: new Map(flow.consumers.map(({ cluster, supply }) => [cluster, supply])),
    // The faults of a deleted service were not cured.
    open: new Map(deleted ? [] : last?.open),
  };

  const turn = last
    ? msg("It turned {health, select, broken {broken} degraded {degraded} healthy {healthy} other {unknown}}.", {
        health,
      })
    : msg(
        "It was {health, select, broken {broken} degraded {degraded} healthy {healthy} other {unknown}} when first seen.",
        { health },
      );
  const withEffect = health === "healthy" ? turn : sentences(turn, effectOf(diagnosis));
  return {
    timeline,
    moments: [
      ...(deleted ? [change(at, "warning", msg("Its declaration was deleted."))] : []),
      ...(last ? [...providerMoments(last, timeline, at), ...consumerMoments(last, diagnosis, at)] : []),
      ...causeMoments(timeline.open, diagnosis, at, last?.healthSince ?? at),
      ...(turned ? [change(timeline.healthSince, STATE_OF_HEALTH[health], withEffect)] : []),
    ],
  };
}
