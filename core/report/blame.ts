import type { State } from "../api/types";
import { type Finding, isCause, lowersHealth } from "../findings/finding";
import { HUB } from "../fleet/reader";
import { SERVICE_KINDS } from "../fleet/service-kinds";
import type { Flow } from "../flow/types";
import type { Kind } from "../objects/kinds";

export type Role = "provider" | "control-plane" | "consumer";

/**
 * The kinds that a user writes on the control plane. A fault in one of them is blamed on the control plane, whichever
 * member it affects.
 */
const DECLARING: Kind[] = [...SERVICE_KINDS, "Service"];

function rolesAtFault({ providers, declaration }: Flow, finding: Finding): Role[] {
  const { cluster, hop, evidence, consumers, code, blames } = finding;
  if (blames) return blames === "neither" ? [] : [blames];
  if (!cluster) return hop === "backends" ? ["provider"] : ["control-plane"];
  const provider = providers.find((each) => each.cluster === cluster);
  if (hop === "dispatched" || (evidence.cluster === HUB && DECLARING.includes(evidence.kind))) return ["control-plane"];
  // In Push mode it is the controller manager that collects.
  if (hop === "collected") return provider?.record?.spec.syncMode === "Pull" ? ["provider"] : ["control-plane"];
  const consumes = declaration.consumers.includes(cluster);
  if (consumers?.includes(cluster)) return consumes ? ["consumer"] : ["control-plane"];
  if (!provider) return consumes ? ["consumer"] : ["control-plane"];
  const ofWholeCluster = code === "cluster-not-ready" || hop === "delivered";
  return ofWholeCluster && consumes ? ["provider", "consumer"] : ["provider"];
}

/** Whether the cause lies in the member that the finding names, and not on the control plane. */
export const liesInCluster = (flow: Flow, finding: Finding) =>
  finding.cluster !== undefined &&
  !finding.part &&
  rolesAtFault(flow, finding).some((role) => role !== "control-plane");

/** The findings whose cause lies at one node of the graph, and not those that only affect it. */
export const blamedOn = (flow: Flow, findings: Finding[], role: Role, cluster?: string) =>
  findings.filter(
    (finding) =>
      isCause(finding) &&
      lowersHealth(finding) &&
      (role === "control-plane" || (finding.cluster ?? cluster) === cluster) &&
      rolesAtFault(flow, finding).includes(role),
  );

export const stateOfBlame = (blamed: Finding[]): State | undefined =>
  blamed.some(({ severity }) => severity === "error") ? "failed" : blamed.length > 0 ? "warning" : undefined;
