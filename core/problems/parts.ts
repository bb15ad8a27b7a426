import type { KarmadaPart } from "../api/types";
import { proxyOutage } from "../fleet/cluster-proxy";
import { isPlainHub } from "../fleet/hub";
import { HUB } from "../fleet/reader";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { msg } from "../language/text";
import { kubectl } from "../report/commands";
import { isoTime } from "../util/time";
import { featureGate } from "./feature-gate";
import { leasedParts } from "./leased-parts";
import type { Survey } from "./survey";

const CLUSTER_API_SERVICE = "v1alpha1.cluster.karmada.io";

export function apiserver({ fleet, hubProblem, clusters }: Survey): KarmadaPart {
  const known = { part: "apiserver", command: kubectl(fleet, HUB, undefined, ["get", "--raw", "/readyz"]) } as const;
  if (hubProblem?.why === "unreachable")
    return { ...known, status: "down", evidence: hubProblem.message, since: isoTime(hubProblem.since) };
  const contact = clusters.find(({ role }) => role === "control-plane")?.problem;
  const unknown = hubProblem ?? (contact?.why === "loading" ? contact : undefined);
  return unknown
    ? { ...known, status: "unknown", evidence: unknown.message }
    : { ...known, status: "up", evidence: msg("It served Karmada's objects.") };
}

function aggregatedApiserver({ fleet }: Survey): KarmadaPart {
  const command = kubectl(fleet, HUB, undefined, ["get", "apiservice", CLUSTER_API_SERVICE]);
  const known = { part: "aggregated-apiserver", command } as const;
  const { unknown } = fleet.read(HUB, "Cluster", CLUSTER_TOPIC);
  if (!unknown) return { ...known, status: "up", evidence: msg("It served the list of Clusters.") };
  if (proxyOutage(fleet)?.part !== known.part) return { ...known, status: "unknown", evidence: unknown.message };
  return {
    ...known,
    status: "down",
    since: isoTime(unknown.since),
    evidence: msg("Karmada's apiserver answers, but Clusters cannot be read. {reason}", { reason: unknown.message }),
  };
}

/** Each part of Karmada, up, down or unknown, with its evidence. */
export function karmadaParts(survey: Survey): KarmadaPart[] {
  const { fleet, hubProblem } = survey;
  if (fleet.read(HUB, "Cluster", CLUSTER_TOPIC).unknown?.why === "not-served" && isPlainHub(fleet)) return [];
  const { manager, managerLease, scheduler, agents } = leasedParts(survey);
  const gate: KarmadaPart = hubProblem
    ? { part: "feature-gate", status: "unknown", evidence: hubProblem.message }
    : featureGate(survey, manager, managerLease);
  return [apiserver(survey), aggregatedApiserver(survey), manager, scheduler, gate, ...agents];
}
