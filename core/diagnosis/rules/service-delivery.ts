import { APPLIED, atMember, inBinding, inCluster, inNamesake, inObject } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { HUB, latest } from "../../fleet/reader";
import { isBystander, readyBackends } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { isSyncing, mayBeSynced } from "../../flow/engine-status";
import { gapKeys } from "../../flow/links";
import { membersOf } from "../../flow/members";
import type { Consumer, Flow, Provider } from "../../flow/types";
import { bindingOf, serviceWorkIn } from "../../flow/works";
import { wantsGateway } from "../../gateway/status";
import { excludingTaint, formatTaint } from "../../objects/clusters";
import { conditionOf, named } from "../../objects/meta";
import { isFairleadWork, isOurService } from "../../objects/ours";
import { applyFailure, isSuspended, scheduleFailure, targetsOf } from "../../objects/works";

/** Our derived Service stands in for Karmada's, whose absence is still the reason for every gap. */
function bridged(flow: Flow, { cluster, links }: Consumer, name: string): Draft {
  const gaps = links.flatMap(gapKeys);
  const syncing = isSyncing(flow);
  return draft(
    "derived-service-not-delivered",
    { cluster, name, derived: true },
    {
      cluster,
      consumers: [cluster],
      since: declaredAt(flow),
      covered: syncing && gaps.length === 0,
      gaps: syncing ? gaps : undefined,
      evidence: inBinding(flow, "Service", "spec.requiredBy", name),
    },
  );
}

function explainService(flow: Flow, member: Provider | Consumer, name: string): Draft | undefined {
  const { cluster, service, record } = member;
  const derived = name !== flow.id.name;
  const scope = derived ? { cluster, consumers: [cluster] } : atMember(flow, cluster);
  const details = {
    ...scope,
    since: declaredAt(flow),
    severity: isBystander(flow, cluster) ? ("info" as const) : undefined,
  };
  const work = serviceWorkIn(flow, cluster, name);
  const byUs = work ? isFairleadWork(work) : isOurService(service);
  if (byUs && derived && "links" in member && flow.declaration.serviceImport?.spec.type !== "Headless")
    return bridged(flow, member, name);
  if (work && byUs) return undefined;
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

  const binding = bindingOf(flow.facts, "Service", name);
  const sent = work !== undefined || targetsOf(binding).includes(cluster);
  const taint = excludingTaint(record);
  const seenUnsent = !sent && (flow.declaration.legacy ? flow.works : flow.bindings) !== undefined;
  if (derived) {
    if (!sent && (seenUnsent || service === null)) {
      const hubServices = latest(flow.facts.ofService(HUB, "Service"));
      return draft(
        "derived-service-not-delivered",
        { cluster, name, derived: !hubServices || named(hubServices, name) !== undefined },
        {
          ...details,
          evidence: inBinding(flow, "Service", "spec.requiredBy", name),
        },
      );
    }
  } else if (seenUnsent || (!sent && taint && service === null)) {
    // An exporter out of sight may well have a Service of its own.
    if (service === undefined && flow.declaration.mode === "import") return undefined;
    return draft(
      "service-not-scheduled",
      { cluster, taint: taint && formatTaint(taint), balanced: flow.declaration.mode === "load-balancer" },
      {
        ...details,
        quote: scheduleFailure(binding),
        evidence: taint ? inCluster(cluster, "spec.taints") : inBinding(flow, "Service", "spec.clusters"),
      },
    );
  }
  if (service === undefined) return undefined;
  return draft(
    "service-not-applied",
    { cluster, name, refused: false },
    { ...details, evidence: inNamesake(flow, cluster, "Service", "metadata.name", name) },
  );
}

export const serviceDelivery: Rule = (flow) => {
  const { mode, consumerServiceName } = flow.declaration;
  if (mode === "cross-cluster")
    return membersOf(flow).flatMap((member) => explainService(flow, member, flow.id.name) ?? []);
  // The gateway has findings of its own for a provider that lacks the Service.
  if (mode === "load-balancer" && !wantsGateway(flow) && flow.declaration.service)
    return flow.providers
      .filter((provider) => provider.service === null && readyBackends(flow, provider) !== 0)
      .flatMap((provider) => explainService(flow, provider, flow.id.name) ?? []);
  if (mode !== "import") return [];
  return [
    ...flow.providers.flatMap((provider) => explainService(flow, provider, flow.id.name) ?? []),
    ...flow.consumers.flatMap((consumer) => explainService(flow, consumer, consumerServiceName) ?? []),
  ];
};
