import { affects, type Draft } from "../findings/finding";
import { readyBackends } from "../flow/backends";
import { declaredAt } from "../flow/declaration";
import type { Flow, Supply } from "../flow/types";
import { gatewayStatus, wantsGateway } from "../gateway/status";
import { changedAt } from "../objects/meta";

/** The name of the outlet that stands for the service as a whole. No cluster can have it. */
export const WHOLE = "";

/** A place where calls are made: a consumer, or the service as a whole, which is all that a load balancer has. */
export interface Outlet {
  name: string;
  supply: Supply;
  /** When it was declared, as far as the objects' timestamps tell. */
  declaredAt?: number;
}

export const feels = (outlet: string, finding: Pick<Draft, "consumers">) =>
  outlet === WHOLE || affects(finding, outlet);

/** Whether calls have nowhere to go. */
export const isStarved = (supply: Supply) => supply === "none" || supply === "doubted";

/** Whether it is known to have no ready endpoint that may be alive. */
export const isUnfed = (supply: Supply) => isStarved(supply) || supply === "terminating";

function gatewayAnswersNothing(flow: Flow): boolean {
  if (!wantsGateway(flow)) return false;
  const { running, report } = gatewayStatus(flow);
  if (!running || !report || report.refusals.some(({ reason }) => reason === "other-provider")) return false;
  return !report.listeners.some(({ clusters }) => clusters.some(({ up }) => up > 0));
}

function balancerSupply(flow: Flow, drafts: Draft[]): Supply {
  const raised = (code: Draft["code"], cluster?: string) =>
    drafts.some((each) => each.code === code && each.cluster === cluster);
  if (
    raised("load-balancer-unserved") ||
    raised("service-not-found") ||
    (gatewayAnswersNothing(flow) && drafts.some(({ severity }) => severity === "error"))
  )
    return "none";
  // Pods are no backends until a Service leads to them.
  const serving = flow.providers.filter((provider) => provider.service !== null && readyBackends(flow, provider) !== 0);
  if (serving.some(({ verified }) => verified)) return "live";
  if (serving.some(({ cluster }) => !raised("cluster-not-ready", cluster))) return "unverified";
  return serving.length > 0 ? "doubted" : "none";
}

function wholeSupply(flow: Flow, drafts: Draft[]): Supply {
  const { declaration, consumers, providers, facts } = flow;
  // Nothing keeps the leftovers of a deleted service current.
  if (declaration.mode === "none") return declaration.mcs ? "none" : "unverified";
  const balanced = declaration.mode === "load-balancer";
  if ((balanced ? providers : consumers).length > 0) return balanced ? balancerSupply(flow, drafts) : "live";
  const placementUnread = drafts.some(
    ({ code, cluster }) => code === "cluster-unreadable" && cluster === facts.fleet.controlPlane,
  );
  return placementUnread ? "unread" : "none";
}

export function outletsOf(flow: Flow, drafts: Draft[]): Outlet[] {
  const created = declaredAt(flow);
  // A consumer that the Service has not reached may have come with the latest edit.
  const edited = changedAt(flow.declaration.mcs) ?? created;
  return [
    { name: WHOLE, supply: wholeSupply(flow, drafts), declaredAt: created },
    ...flow.consumers.map(({ cluster, supply, service }) => ({
      name: cluster,
      supply,
      declaredAt: service === null ? edited : created,
    })),
  ];
}
