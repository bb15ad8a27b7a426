import { reworded } from "../findings/finding";
import { isWorse, worstOf } from "../findings/standing";
import { factsOf } from "../fleet/facts";
import { type FleetReader, isTemporary } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import type { FirstSeen } from "../flow/ages";
import { declaredAt } from "../flow/declaration";
import type { Flow } from "../flow/types";
import { mechanismOf } from "../mechanisms";
import { trace } from "../trace/trace";
import { age, raiseAlarms } from "./grace";
import { byHarm } from "./harm";
import { standingOf } from "./health";
import { isNewcomer, isStarting } from "./newcomers";
import { lacksReadyEndpoints, outletsOf } from "./outlets";
import { recordingReads } from "./reads";
import { SHARED_RULES } from "./rules";
import type { Past, Watch } from "./timing";

export interface Diagnosis extends Past {
  flow: Flow;
  firstSeen?: FirstSeen;
  /** It saw all that it can ever see, so a gap that the next one finds has only just opened. */
  complete: boolean;
}

function examine(fleet: FleetReader, id: ServiceId, now: number) {
  const flow = trace(factsOf(fleet, id, now));
  const { rules, wordings } = mechanismOf(flow).diagnosing;
  const drafts = [...rules, ...SHARED_RULES].flatMap((rule) => rule(flow)).map((each) => reworded(each, wordings));
  return { flow, drafts, outlets: outletsOf(flow, drafts) };
}

/** Without `watch` there is no grace and no past, as for a snapshot. */
export function diagnose(fleet: FleetReader, id: ServiceId, now: number, watch?: Watch): Diagnosis {
  const { result, successfulReads, failedReads } = recordingReads(fleet, (reader) => examine(reader, id, now));
  const { flow, drafts } = result;
  const timing = { ...watch, now, failedReads };
  const aged = age(drafts, declaredAt(flow), timing);
  const outlets = result.outlets.map((outlet) => {
    const newcomer = isNewcomer(outlet, timing);
    return { ...outlet, newcomer, starting: isStarting(outlet, newcomer, aged, timing) };
  });
  // An outlet whose verdict was held has not been seen to recover, so a gap that it comes back with is not new.
  const withoutGrace = outlets
    .filter(({ name, supply, starting }) =>
      supply === "live" ? watch?.past?.standings.get(name)?.held : lacksReadyEndpoints(supply) && !starting,
    )
    .map(({ name }) => name);
  const findings = byHarm(flow, raiseAlarms(aged, withoutGrace, timing));
  const standings = new Map(outlets.map((outlet) => [outlet.name, standingOf(outlet, findings, timing)]));
  const health = worstOf([...standings.values()].map((standing) => standing.health));
  return {
    flow,
    findings,
    standings,
    health,
    successfulReads: isWorse(health, "unknown") ? successfulReads : undefined,
    firstSeen: watch?.ages.firstSeen,
    complete: !failedReads.some(({ unknown }) => isTemporary(unknown)),
  };
}
