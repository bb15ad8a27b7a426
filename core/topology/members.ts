import { compact, sortBy } from "es-toolkit";
import type { ClusterView, ProblemView, Remark } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { CATALOGUE, type Code } from "../findings/catalogue";
import type { Unknown } from "../fleet/reader";
import { serviceTopic } from "../fleet/topics";
import { membersOf } from "../flow/members";
import { msg } from "../language/text";
import { isKnownNotReady } from "../objects/clusters";
import type { Cluster } from "../objects/karmada";
import { conditionOf, named } from "../objects/meta";
import { lackedRight } from "../report/lacked-right";
import { groupBy, sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { isoTime } from "../util/time";
import { worstFirst } from "./states";
import { strandsOf } from "./strands";

/** A member cluster, apart from its services. */
export interface Member {
  name: string;
  region?: string;
  cause?: Remark["state"];
  causeIsShared: boolean;
  out: boolean;
  faults: Remark[];
}

export interface Sightings {
  diagnoses: readonly Diagnosis[];
  /** Both are empty for a user who may not list the Clusters. */
  clusters: ClusterView[];
  records: readonly Cluster[];
  problems: Pick<ProblemView, "cluster" | "clusterAtFault" | "owner" | "code" | "severity" | "title" | "cause">[];
}

/** What the services' own reads show of each cluster that they name. */
const seenByServices = memo((diagnoses: readonly Diagnosis[]) => {
  const seen = new Map<string, { record?: Cluster; unreadable?: Unknown }>();
  for (const diagnosis of diagnoses) {
    for (const member of membersOf(diagnosis.flow))
      if (!seen.get(member.cluster)?.unreadable) seen.set(member.cluster, member);
    // Copies can outlast the cluster that they came from.
    for (const { provider } of strandsOf(diagnosis)) if (!seen.has(provider)) seen.set(provider, {});
  }
  return seen;
});

function notReady(record: Cluster | undefined): Remark | undefined {
  if (!isKnownNotReady(record)) return undefined;
  const condition = conditionOf(record, "Ready");
  return { state: "failed", text: msg("Not ready"), detail: condition?.message, since: condition?.lastTransitionTime };
}

function unread(unknown: Unknown | undefined): Remark | undefined {
  if (!unknown) return undefined;
  const { why, message, since, part } = unknown;
  if (why === "loading") return { state: "waiting", text: msg("Still being read") };
  const right = lackedRight(unknown);
  if (right) return { state: "unknown", text: right, detail: message };
  const state = part || why === "not-captured" || why === "forbidden" ? "unknown" : "warning";
  return { state, text: msg("Cannot be read"), detail: message, since: isoTime(since) };
}

const OUTAGES: string[] = ["cluster-not-ready", "cluster-unreadable"];

/** A problem's own title names the cluster, which its node does already. */
function causeRemark({ code, severity, title, cause, owner }: Sightings["problems"][number]): Remark {
  const fault = Object.hasOwn(CATALOGUE, code) ? CATALOGUE[code as Code].title : title;
  return {
    state: severity === "error" ? "failed" : "warning",
    text: owner ? msg("{service}: {fault}", { service: serviceTopic(owner), fault }) : fault,
    detail: cause,
  };
}

/** Every member that the user may know of, by name. */
export function membersIn({ diagnoses, clusters, records, problems }: Sightings): Member[] {
  const seen = seenByServices(diagnoses);
  const views = new Map(clusters.filter(({ role }) => role === "member").map((view) => [view.name, view]));
  const blamed = groupBy(problems, ({ cluster, clusterAtFault }) => clusterAtFault && cluster);
  return sortedUnique([...views.keys(), ...seen.keys()]).map((name) => {
    const [view, record] = [views.get(name), named(records, name)];
    const unknown: Unknown | undefined = view?.hidden
      ? { why: "forbidden", message: view.hidden }
      : (view?.problem ?? seen.get(name)?.unreadable);
    const down = notReady(record ?? seen.get(name)?.record);
    // That a cluster which is down cannot be read goes without saying, unless a right is lacking or only that is dated.
    const outages = compact([down, !(down?.since && unknown?.why !== "forbidden") && unread(unknown)]);
    const causes = sortBy(blamed.get(name) ?? [], [({ owner }) => Number(owner !== undefined)]);
    const out = outages.some(({ state }) => state !== "waiting");
    // An outage outranks the faults of single services, even where it is only a warning.
    const [lead] = out ? causes : sortBy(causes, [({ severity }) => Number(severity !== "error")]);
    const others = causes.filter(({ code }) => outages.length === 0 || !OUTAGES.includes(code));
    return {
      name,
      region: record?.spec.region || record?.spec.provider || undefined,
      cause: lead && causeRemark(lead).state,
      causeIsShared: lead !== undefined && !lead.owner,
      out,
      faults: [...outages, ...worstFirst(others.map(causeRemark))],
    };
  });
}
