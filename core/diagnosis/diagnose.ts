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
import { withOnsets } from "./onset";
import { lacksReadyEndpoints, outletsOf } from "./outlets";
import { recordingReads } from "./reads";
import { weighCauses } from "./root-causes";
import { SHARED_RULES } from "./rules";
import { withSyncOffer } from "./sync-offer";
import type { Past, Watch } from "./timing";

export interface Diagnosis extends Past {
  flow: Flow;
  firstSeen?: FirstSeen;
  /** No read was still loading or unreachable, so a gap that the next diagnosis finds has only just opened. */
  complete: boolean;
}

function examine(fleet: FleetReader, id: ServiceId, now: number) {
  const flow = trace(factsOf(fleet, id, now));
  const { rules, wordings } = mechanismOf(flow).diagnosing;
  const drafts = weighCauses([...rules, ...SHARED_RULES].flatMap((rule) => rule(flow))).map((each) =>
    reworded(withSyncOffer(flow, each), wordings),
  );
  return { flow, drafts, outlets: outletsOf(flow, drafts) };
}

/** Without `watch`, as for a snapshot, there is no grace period and no earlier diagnosis to compare with. */
export function diagnose(fleet: FleetReader, id: ServiceId, now: number, watch?: Watch): Diagnosis {
  const { result, successfulReads, failedReads } = recordingReads(fleet, (reader) => examine(reader, id, now));
  const { flow, drafts } = result;
  const awaitsFirstRead =
    (!watch?.past || watch.past.awaitsFirstRead) && failedReads.some(({ unknown }) => unknown.why === "loading");
  const timing = { ...watch, now, failedReads, awaitsFirstRead };
  const aged = age(drafts, declaredAt(flow), timing);
  const outlets = result.outlets.map((outlet) => {
    const newcomer = isNewcomer(outlet, timing);
    return { ...outlet, newcomer, starting: isStarting(outlet, newcomer, aged, timing) };
  });
  // A consumer that had a fault when it became unreadable was never seen to recover. If it comes back with a gap, that
  // gap gets no new grace period.
  const withoutGrace = outlets
    .filter(({ name, supply, starting }) =>
      supply === "live" ? watch?.past?.standings.get(name)?.held : lacksReadyEndpoints(supply) && !starting,
    )
    .map(({ name }) => name);
  const findings = byHarm(flow, withOnsets(raiseAlarms(aged, withoutGrace, timing), timing));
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
    awaitsFirstRead,
  };
}
