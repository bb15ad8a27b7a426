import type { Scope } from "../../findings/catalogue/scope";
import { APPLIED, atMember, inBinding, inCluster, inNamesake, inObject } from "../../findings/evidence";
import { type Draft, draft } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { isBystander } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { mayBeSynced } from "../../flow/engine-status";
import type { Consumer, Flow, Provider } from "../../flow/types";
import { bindingOf, serviceWorkIn } from "../../flow/works";
import { excludingTaint, formatTaint } from "../../objects/clusters";
import { conditionOf } from "../../objects/meta";
import { isFairleadWork } from "../../objects/ours";
import { applyFailure, isSuspended, scheduleFailure, targetsOf } from "../../objects/works";

type Member = Provider | Consumer;

/** What all findings about a member's Service share. `scope` says who feels them. */
export const detailsFor = (flow: Flow, cluster: string, scope: Partial<Scope> = atMember(flow, cluster)) => ({
  ...scope,
  since: declaredAt(flow),
  severity: isBystander(flow, cluster) ? ("info" as const) : undefined,
});

/**
 * Why a member lacks a Service that Karmada should deliver. `explainUnsent` is asked where Karmada has neither a Work nor
 * a binding that sends it there.
 */
export function explainService(
  flow: Flow,
  member: Member,
  name: string,
  details: ReturnType<typeof detailsFor>,
  explainUnsent: () => Draft | undefined,
): Draft | undefined {
  const { cluster, service } = member;
  const work = serviceWorkIn(flow, cluster, name);
  if (work && isFairleadWork(work)) return undefined;
  const quote = applyFailure(work);
  if (work && quote) {
    return draft(
      "service-not-applied",
      { cluster, name, refused: true },
      { ...details, quote, evidence: inObject(HUB, work, APPLIED), severity: service ? "warning" : details.severity },
    );
  }
  if (service || (service === undefined && mayBeSynced(flow, member))) return undefined;
  if (work && isSuspended(work) && service === null) {
    return draft(
      "service-not-applied",
      { cluster, name, refused: false, suspended: true },
      {
        ...details,
        quote: conditionOf(work, "Dispatching")?.message,
        evidence: inObject(HUB, work, "spec.suspendDispatching"),
      },
    );
  }
  const sent = work !== undefined || targetsOf(bindingOf(flow.facts, "Service", name)).includes(cluster);
  const unsent = sent ? undefined : explainUnsent();
  if (unsent || service === undefined) return unsent;
  return draft(
    "service-not-applied",
    { cluster, name, refused: false },
    { ...details, evidence: inNamesake(flow, cluster, "Service", "metadata.name", name) },
  );
}

interface Scheduling {
  /** The objects that would show Karmada sending the Service to the member have been read. */
  placementRead: boolean;
  /** Karmada places no Service for a load balancer. */
  balanced?: boolean;
}

/** The same for the Service that has the service's own name. */
export function explainOwnService(
  flow: Flow,
  member: Member,
  { placementRead, balanced }: Scheduling,
): Draft | undefined {
  const { cluster, service, record } = member;
  const details = detailsFor(flow, cluster);
  return explainService(flow, member, flow.id.name, details, () => {
    const taint = excludingTaint(record);
    if (!placementRead && !(taint && service === null)) return undefined;
    return draft(
      "service-not-scheduled",
      { cluster, taint: taint && formatTaint(taint), balanced },
      {
        ...details,
        quote: scheduleFailure(bindingOf(flow.facts, "Service")),
        evidence: taint ? inCluster(cluster, "spec.taints") : inBinding(flow, "Service", "spec.clusters"),
      },
    );
  });
}
