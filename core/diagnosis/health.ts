import { readyBackends } from "../flow/backends";
import type { Flow } from "../flow/types";
import { gatewayStatus } from "../gateway/status";
import { affects, type Finding } from "./finding";
import { wantsGateway } from "./scope";

export const HEALTHS = ["broken", "degraded", "unknown", "healthy"] as const;
export type Health = (typeof HEALTHS)[number];

export const stands = ({ severity, code }: Pick<Finding, "severity" | "code">) =>
  severity !== "info" && code !== "cluster-unreadable";

/** Nothing is there yet, but only for reasons that are younger than the grace. */
const isStillConverging = (findings: Finding[]) =>
  findings.some(({ converging }) => converging) && !findings.some((finding) => finding.severity === "error");

function gatewayAnswersNothing(flow: Flow): boolean {
  if (!wantsGateway(flow)) return false;
  const { running, report } = gatewayStatus(flow);
  if (!running || !report || report.refusals.some(({ reason }) => reason === "other-provider")) return false;
  return !report.listeners.some(({ clusters }) => clusters.some(({ up }) => up > 0));
}

function isBroken(flow: Flow, findings: Finding[]): boolean {
  const { declaration, consumers, providers, facts } = flow;
  if (declaration.mode === "load-balancer") {
    const unserved =
      findings.some(({ code, converging }) => code === "load-balancer-unserved" && !converging) ||
      (gatewayAnswersNothing(flow) && findings.some(({ severity }) => severity === "error"));
    const empty = !declaration.service && findings.some(({ code }) => code === "service-not-found");
    return (
      unserved ||
      ((empty || providers.every((provider) => readyBackends(flow, provider) === 0)) && !isStillConverging(findings))
    );
  }
  if (declaration.mode === "none") return declaration.mcs !== undefined;
  if (consumers.length === 0) {
    const placementUnread = findings.some(
      ({ code, cluster }) => code === "cluster-unreadable" && cluster === facts.fleet.controlPlane,
    );
    return !placementUnread && !isStillConverging(findings);
  }
  return consumers.some(
    ({ cluster, usable, service }) =>
      (usable === 0 || service === null) && !isStillConverging(findings.filter((finding) => affects(finding, cluster))),
  );
}

export function healthOf(flow: Flow, findings: Finding[]): Health {
  if (isBroken(flow, findings)) return "broken";
  if (findings.some(stands)) return "degraded";
  return findings.some(({ code }) => code === "cluster-unreadable") ? "unknown" : "healthy";
}
