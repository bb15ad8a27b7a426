import { minBy, uniq } from "es-toolkit";
import type { KarmadaPart } from "../api/types";
import { CATALOGUE } from "../findings/catalogue";
import { isOfWholeCluster } from "../findings/finding";
import { serviceTopic } from "../fleet/topics";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { timeOf } from "../objects/meta";
import { liesInCluster } from "../report/blame";
import { showCommand } from "../report/commands";
import { type Cause, UNACCEPTED } from "./cause";
import { sharedKey } from "./grouping";
import { memberTitle } from "./member-outages";
import type { Touch } from "./touch";

/** A backlog is not a gate that is off, and only the whole fleet tells them apart. */
function unaccepted(gate: KarmadaPart): Partial<Cause> {
  const cause = gate.evidence;
  const at = timeOf(gate.since);
  if (gate.status === "down")
    return {
      cause,
      onset: at ? { at, atLeast: true } : undefined,
      title: msg("The MultiClusterService feature gate is off"),
    };
  if (gate.status === "unknown") return { cause, title: msg("Karmada does not accept MultiClusterServices") };
  return {
    cause,
    code: "controller-not-running",
    part: "controller-manager",
    cluster: undefined,
    clusterAtFault: false,
    command: gate.command,
    title: msg("karmada-controller-manager is behind on new services"),
    fix: msg("Wait while it works through them. If one stays behind, look for its name in the manager's logs."),
  };
}

function titleOf(
  { findings: [{ code, part, hop, blames, providers = [] }] }: Touch,
  cluster: string | undefined,
): Text {
  const { title } = CATALOGUE[code];
  if (part === "controller-manager") return msg("karmada-controller-manager is down");
  if (!cluster) return title;
  if (isOfWholeCluster({ code })) return memberTitle(cluster, code === "cluster-not-ready");
  if (code === "drain-pending") return msg("The drain of {cluster} has not taken effect", { cluster });
  if (code === "traffic-test-failed" && blames === "neither")
    return msg("Calls from {cluster} do not reach Pods of {providers}", { cluster, providers: listed(providers) });
  if (code === "slices-not-collected") return msg("Karmada does not collect the endpoints of {cluster}", { cluster });
  if (code === "slices-stale" && hop === "collected")
    return msg("Karmada's record of {cluster} is out of date", { cluster });
  return msg("{title}, in {cluster}", { title, cluster });
}

export const earliestOnset = (touches: Touch[]) =>
  minBy(
    touches.flatMap(({ findings }) => findings.flatMap(({ onset }) => onset ?? [])),
    ({ at }) => at,
  );

/** Describes a problem by the findings that make it up. The worst hit service comes first, and speaks for all. */
export function causeOfFindings(key: string, touches: [Touch, ...Touch[]], gate: KarmadaPart | undefined): Cause {
  const [lead] = touches;
  const { flow } = lead.diagnosis;
  const [finding] = lead.findings;
  const { code, part, fix, summary, evidence, held } = finding;
  const clusters = uniq(touches.flatMap(({ findings }) => findings.map(({ cluster }) => cluster)));
  const cluster = clusters.length === 1 ? clusters[0] : undefined;
  const seen = held ? msg("Last seen: {summary}", { summary }) : summary;
  const isOfOne = touches.length === 1 || touches.every((each) => String(each.findings[0].summary) === String(summary));
  return {
    key,
    code,
    part,
    cluster,
    fix,
    severity: finding.severity,
    clusterAtFault: cluster !== undefined && liesInCluster(flow, finding),
    owner: key === UNACCEPTED || sharedKey(flow, finding) ? undefined : flow.id,
    title: titleOf(lead, cluster),
    cause: isOfOne
      ? seen
      : msg("For example, in {service}: {summary}", { service: serviceTopic(flow.id), summary: seen }),
    command: showCommand(flow.facts.fleet, evidence),
    ...(key === UNACCEPTED && gate && unaccepted(gate)),
  };
}
