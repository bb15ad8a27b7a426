import type { Scope } from "../../findings/catalogue/scope";
import { atMember, inBinding, inCluster, inNamesake, onHub } from "../../findings/evidence";
import { type Draft, draft } from "../../findings/finding";
import { obstacleOf, suspensionOf } from "../../findings/obstacles";
import { alteredFields } from "../../flow/alterations";
import { isBystander } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { mayBeSynced } from "../../flow/engine-status";
import type { Consumer, Flow, Provider } from "../../flow/types";
import { bindingOf, serviceWorkIn } from "../../flow/works";
import { formatTaint } from "../../objects/clusters";
import { conditionOf } from "../../objects/meta";
import { isFairleadWork } from "../../objects/ours";
import { applyFailure, scheduleFailure, targetsOf } from "../../objects/works";
import { excludingTaint } from "../../placement/clusters";
import { namesake, type Subject } from "../../placement/policies";
import { type Unplaced, whyUnplaced } from "../../placement/unplaced";
import { type Delivery, explainRefusal, overridesOn } from "./altered-service";

type Member = Provider | Consumer;

/** What all findings about a member's Service share. `scope` says who feels them. */
export const detailsFor = (flow: Flow, cluster: string, scope: Partial<Scope> = atMember(flow, cluster)) => ({
  ...scope,
  since: declaredAt(flow),
  severity: isBystander(flow, cluster) ? ("info" as const) : undefined,
});

/**
 * Why a member lacks a Service that Karmada should deliver, or has another. `explainUnsent` is asked where Karmada has
 * neither a Work nor a binding that sends it there.
 */
export function explainService(
  flow: Flow,
  member: Member,
  delivery: Delivery,
  explainUnsent: () => Draft | undefined,
): Draft[] {
  const { cluster, service } = member;
  const { name, template, details } = delivery;
  const work = serviceWorkIn(flow, cluster, name);
  if (work && isFairleadWork(work)) return [];
  const overrides = work ? overridesOn(flow, member, delivery, work) : [];
  const quote = applyFailure(work);
  if (work && quote) return [...overrides, explainRefusal(flow, member, delivery, work, quote)];
  if (service === undefined && mayBeSynced(flow, member)) return [];

  const binding = bindingOf(flow.facts, "Service", name);
  const subject: Subject = template ?? {
    kind: "Service",
    metadata: { name, namespace: flow.id.namespace, labels: {} },
  };
  const passage = { subject, binding, cluster, details };
  if (service) {
    // A member keeps the Service that it had before the suspension, which harms only if that is out of date.
    const lagging = {
      ...details,
      onlyAsCause: true,
      severity: "warning",
      altered: alteredFields(service, template),
    } as const;
    const held = binding?.spec.suspension ? suspensionOf(flow, { ...passage, details: lagging }, work) : undefined;
    return held ? [held] : overrides;
  }
  // Of a member that cannot be read, only a Work that was never applied shows that it lacks the Service.
  const isLacking = service === null || (flow.works !== undefined && !conditionOf(work, "Applied"));
  const obstacle = isLacking && obstacleOf(flow, passage, work);
  if (obstacle) return [obstacle];

  const sent = work !== undefined || targetsOf(binding).includes(cluster);
  const unsent = sent ? undefined : explainUnsent();
  if (unsent || service === undefined) return unsent ? [unsent] : [];
  const evidence = inNamesake(flow, cluster, "Service", "metadata.name", name);
  return [draft("service-not-applied", { cluster, name }, { ...details, evidence })];
}

interface Scheduling {
  /** The objects that would show Karmada sending the Service to the member have been read. */
  placementRead: boolean;
  /** The MultiClusterService places the Service, and no policy does. */
  byMcs?: boolean;
  /** Karmada places no Service for a load balancer. */
  balanced?: boolean;
}

/** The same for the Service that has the service's own name. */
export function explainOwnService(flow: Flow, member: Member, { placementRead, byMcs, balanced }: Scheduling): Draft[] {
  const { facts, id, declaration } = flow;
  const { cluster, service, record } = member;
  const details = detailsFor(flow, cluster);
  return explainService(flow, member, { name: id.name, template: declaration.service, details }, () => {
    const binding = bindingOf(facts, "Service");
    // Karmada gives the binding of a MultiClusterService no tolerations, so a taint counts even if that was not read.
    const taint = byMcs ? excludingTaint(record, binding?.spec.placement) : undefined;
    if (!placementRead && !(taint && service === null)) return undefined;
    const unplaced: Unplaced | undefined = byMcs
      ? taint && { why: "taint", taint: formatTaint(taint) }
      : whyUnplaced(facts, namesake(facts, "Service"), binding, record);
    return draft(
      "service-not-scheduled",
      { cluster, name: id.name, unplaced, balanced },
      {
        ...details,
        quote: scheduleFailure(binding),
        culprit: onHub(unplaced?.policy),
        evidence: unplaced?.taint ? inCluster(cluster, "spec.taints") : inBinding(flow, "Service", "spec.clusters"),
      },
    );
  });
}
