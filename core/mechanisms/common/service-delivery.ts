import { uniq } from "es-toolkit";
import type { Alteration, Scope } from "../../findings/catalogue/scope";
import { APPLIED, atMember, inBinding, inCluster, inNamesake, inObject, onHub } from "../../findings/evidence";
import { type Draft, draft } from "../../findings/finding";
import { failedOverrideOf, suspensionOf } from "../../findings/obstacles";
import { HUB } from "../../fleet/reader";
import { alteredFields } from "../../flow/alterations";
import { isBystander } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { mayBeSynced } from "../../flow/engine-status";
import type { Consumer, Flow, Provider } from "../../flow/types";
import { bindingOf, serviceWorkIn } from "../../flow/works";
import { appliedOverrides } from "../../objects/applied-overrides";
import { formatTaint } from "../../objects/clusters";
import type { Work } from "../../objects/karmada";
import type { Service } from "../../objects/kubernetes";
import { conditionOf } from "../../objects/meta";
import { isFairleadWork } from "../../objects/ours";
import { applyFailure, scheduleFailure, targetsOf } from "../../objects/works";
import { excludingTaint } from "../../placement/clusters";
import { namesake, type Subject } from "../../placement/policies";
import { type Unplaced, whyUnplaced } from "../../placement/unplaced";
import { groupBy } from "../../util/collections";

type Member = Provider | Consumer;

/** What all findings about a member's Service share. `scope` says who feels them. */
export const detailsFor = (flow: Flow, cluster: string, scope: Partial<Scope> = atMember(flow, cluster)) => ({
  ...scope,
  since: declaredAt(flow),
  severity: isBystander(flow, cluster) ? ("info" as const) : undefined,
});

/** The Service that Karmada should deliver to a member. */
export interface Delivery {
  name: string;
  /** The control plane's Service of that name, where it was read. */
  template: Service | undefined;
  details: ReturnType<typeof detailsFor>;
}

function explainRefusal(
  flow: Flow,
  { cluster, service }: Member,
  { name, template, details }: Delivery,
  work: Work,
  quote: string,
): Draft {
  const quota = /exceeded quota: ([\w.-]+)/.exec(quote)?.[1];
  const exists = /already exists?\b/.test(quote);
  const { namespace } = flow.id;
  return draft(
    "service-not-applied",
    { cluster, name, refusal: { quota, exists } },
    {
      ...details,
      quote,
      altered: alteredFields(service, template),
      evidence: inObject(HUB, work, APPLIED),
      culprit: quota
        ? { cluster, namespace, kind: "ResourceQuota", name: quota }
        : exists
          ? { cluster, namespace, kind: "Service", name }
          : undefined,
      severity: service ? "warning" : details.severity,
    },
  );
}

/** An override is often meant, so it is a finding only as the cause of a fault that was seen. */
function overridesOn(flow: Flow, { cluster, service }: Member, { template, details }: Delivery, work: Work): Draft[] {
  const applied = appliedOverrides(work.metadata.annotations);
  if (applied.length === 0) return [];
  const [differing, refusal] = [alteredFields(service, template), applyFailure(work)];
  const patches = applied.flatMap((patch) => {
    const [, section, field] = patch.path.split("/");
    if (section !== "spec") return [];
    const altered: Alteration[] = differing.filter((each) => field === undefined || each === field);
    if (field && refusal?.includes(`spec.${field}`)) altered.push("validity");
    return altered.length > 0 ? { ...patch, altered } : [];
  });
  return [...groupBy(patches, ({ kind, name }) => `${kind} ${name}`)].map(([policy, own]) => {
    const [{ kind, name, annotation }] = own;
    return draft(
      "service-overridden",
      { cluster, policy, paths: uniq(own.map(({ path }) => path)) },
      {
        ...details,
        onlyAsCause: true,
        altered: own.flatMap(({ altered }) => altered),
        culprit: { cluster: HUB, kind, name, namespace: kind === "OverridePolicy" ? flow.id.namespace : undefined },
        evidence: inObject(HUB, work, `metadata.annotations[${annotation}]`),
      },
    );
  });
}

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
  const obstacle =
    isLacking && (suspensionOf(flow, passage, work) ?? (flow.works && !work && failedOverrideOf(flow, passage)));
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
    // The binding of a MultiClusterService tolerates no taint, so it need not be read to know that.
    const taint = byMcs ? excludingTaint(record, undefined) : undefined;
    if (!placementRead && !(taint && service === null)) return undefined;
    const binding = bindingOf(facts, "Service");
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
