import { sortBy } from "es-toolkit";
import type { KarmadaPart, ProblemPage, ProblemView } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { getOrCreate, groupBy } from "../util/collections";
import { memo } from "../util/memo";
import { isoTime } from "../util/time";
import { type Cause, UNACCEPTED } from "./cause";
import { consumersHit, effectOf } from "./effect";
import { fleetAcceptance } from "./feature-gate";
import { causeOfFindings, earliestOnset } from "./finding-cause";
import { isInBacklog, keyedCauses, outageBehind } from "./grouping";
import { memberOutages } from "./member-outages";
import { partOutages } from "./part-outages";
import { karmadaParts } from "./parts";
import { remediesFor } from "./remedies";
import { doubtManager, stalledCollection } from "./stalled-collection";
import type { Survey } from "./survey";
import { type Touch, touchOf } from "./touch";

export interface Choice {
  /** Only the problem with this key. */
  key?: string;
  limit?: number;
  /** At most this many services of each problem. */
  services?: number;
}

/** One problem. Only those that are shown are put into words. */
export interface Group {
  key: string;
  outage?: Cause;
  touches: Touch[];
}

/** A service's findings are grouped again only when its diagnosis changes, or an outage or a backlog begins or ends. */
const groupings = memo((_: Diagnosis): { signature?: string; touches: [string, Touch][] } => ({ touches: [] }));

function groupsOf(diagnoses: readonly Diagnosis[], outages: Cause[], backlog: boolean): Group[] {
  const byKey = new Map(outages.map((outage) => [outage.key, outage]));
  const signature = [backlog, ...outages.map(({ key, severity }) => `${key} ${severity}`)].join();
  const groups = new Map(
    outages.map((outage): [string, Group] => [outage.key, { key: outage.key, outage, touches: [] }]),
  );
  for (const diagnosis of diagnoses) {
    if (diagnosis.findings.length === 0) continue;
    const grouping = groupings(diagnosis);
    if (grouping.signature !== signature) {
      const causes = groupBy(
        keyedCauses(diagnosis),
        ({ finding, key }) =>
          outageBehind(byKey, diagnosis.flow, finding) ??
          (backlog && isInBacklog(diagnosis.flow, finding) ? UNACCEPTED : key),
      );
      grouping.signature = signature;
      grouping.touches = [...causes].map(([key, [first, ...rest]]) => [
        key,
        touchOf(diagnosis, [first.finding, ...rest.map(({ finding }) => finding)]),
      ]);
    }
    for (const [key, touch] of grouping.touches)
      getOrCreate(groups, key, (): Group => ({ key, touches: [] })).touches.push(touch);
  }
  return [...groups.values()];
}

const isError = ({ outage, touches }: Group) => outage?.severity === "error" || touches.some((touch) => touch.isError);

/**
 * An outage comes first, as the problems of single services may be of no use to look at while it lasts. That of the
 * control plane's apiserver leads, because nothing can be changed without it.
 */
function worstFirst(groups: Group[]): Group[] {
  const ranked = groups.map((group) => ({
    ...group,
    belowHub: Number(group.outage?.part !== "apiserver"),
    minor: Number(!(group.outage && (isError(group) || group.touches.length > 0))),
    warning: Number(!isError(group)),
    broken: -group.touches.filter(({ breaks }) => breaks).length,
    touched: -group.touches.length,
  }));
  return sortBy(ranked, ["belowHub", "minor", "warning", "broken", "touched", "key"]);
}

function viewOf(group: Group, now: number, gate: KarmadaPart | undefined, services: number | undefined): ProblemView {
  const touches = sortBy(group.touches, ["rank"]);
  const described = group.outage ?? causeOfFindings(group.key, touches as [Touch, ...Touch[]], gate);
  const { outlook: _, onset: began = earliestOnset(touches), ...cause } = described;
  // In a snapshot, "now or earlier" would say nothing.
  const onset = began?.atLeast && began.at >= now ? undefined : began;
  return {
    ...cause,
    severity: isError(group) ? "error" : "warning",
    effect: effectOf(described, touches),
    since: isoTime(onset?.at),
    sinceAtLeast: onset?.atLeast || undefined,
    consumers: consumersHit(touches),
    serviceCount: touches.length,
    ...remediesFor(cause, touches),
    services: touches.slice(0, services).map(({ diagnosis: { flow, health }, findings: [{ summary }], consumers }) => ({
      ...flow.id,
      health,
      summary,
      consumers: consumers.map(({ cluster }) => cluster),
      tally: consumers[0]?.tally,
    })),
  };
}

/** The problems before they are put into words, and the health of Karmada's own parts. */
export function findProblems(survey: Survey) {
  const karmada = karmadaParts(survey);
  const gate = karmada.find(({ part }) => part === "feature-gate");
  const outages = [...partOutages(survey, karmada), ...memberOutages(survey, karmada)];
  const { backlog } = fleetAcceptance(survey);
  const stall = backlog ? [] : stalledCollection(survey.diagnoses, outages);
  return {
    groups: groupsOf(survey.diagnoses, [...outages, ...stall], backlog),
    karmada: doubtManager(karmada, stall),
    describe: (group: Group, services?: number) => viewOf(group, survey.now, gate, services),
  };
}

/** Each cause in the fleet once, with the services that it touches, and the health of Karmada's own parts. */
export function problemsOf(
  survey: Survey,
  { key, limit, services }: Choice = {},
): Omit<ProblemPage, "scope" | "loading"> {
  const { groups, karmada, describe } = findProblems(survey);
  const chosen = limit === 0 ? [] : worstFirst(groups.filter((group) => key === undefined || group.key === key));
  return {
    problems: chosen.slice(0, limit).map((group) => describe(group, services)),
    total: groups.length,
    errors: groups.filter(isError).length,
    touched: new Set(groups.flatMap(({ touches }) => touches.map(({ diagnosis }) => diagnosis))).size,
    karmada,
  };
}
