import type { Draft } from "../../findings/finding";
import { readyBackends } from "../../flow/backends";
import type { LoadBalancer } from "../../flow/declaration";
import type { Flow, Supply } from "../../flow/types";
import { gatewayStatus } from "../../gateway/status";
import { wantsGateway } from "./declare";

function gatewayAnswersNothing(flow: Flow<LoadBalancer>): boolean {
  if (!wantsGateway(flow)) return false;
  const { running, report } = gatewayStatus(flow);
  if (!running || !report || report.refusals.some(({ reason }) => reason === "other-provider")) return false;
  return !report.listeners.some(({ clusters }) => clusters.some(({ up }) => up > 0));
}

export function balancerSupply(flow: Flow<LoadBalancer>, drafts: Draft[]): Supply | undefined {
  if (flow.providers.length === 0) return undefined;
  const raised = (code: Draft["code"], cluster?: string) =>
    drafts.some((each) => each.code === code && each.cluster === cluster);
  if (
    raised("load-balancer-unserved") ||
    raised("service-not-found") ||
    (gatewayAnswersNothing(flow) && drafts.some(({ severity }) => severity === "error"))
  )
    return "none";
  // Pods count as backends only in a provider that has the Service.
  const serving = flow.providers.filter((provider) => provider.service !== null && readyBackends(flow, provider) !== 0);
  if (serving.some(({ verified }) => verified)) return "live";
  if (serving.some(({ cluster }) => !raised("cluster-not-ready", cluster))) return "unverified";
  return serving.length > 0 ? "doubted" : "none";
}
