import type { Nowhere } from "../../findings/catalogue/imports";
import { APPLIED, atMember, inBinding, inCluster, inNamesake, inObject, onHub } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { obstacleOf } from "../../findings/obstacles";
import { HUB } from "../../fleet/reader";
import { declaredAt, type Exporting } from "../../flow/declaration";
import { registeredClusters } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { bindingOf, worksIn } from "../../flow/works";
import { clusterNames, lacksApi } from "../../objects/clusters";
import type { Cluster, ResourceBinding } from "../../objects/karmada";
import { LABEL } from "../../objects/keys";
import { createdAt } from "../../objects/meta";
import { applyFailure, manifestOf, scheduleFailure, targetsOf } from "../../objects/works";
import { affinitiesOf, affinityInForce, excludingTaint, matchesAffinity } from "../../placement/clusters";
import { namesake } from "../../placement/policies";
import { whyUnplaced } from "../../placement/unplaced";
import { clustersNotFound } from "../common/cluster-rules";

export type Placed = "ServiceExport" | "ServiceImport";

/** Bindings have `rescheduleTriggeredAt` from v1.10. Older ones are known by a label, which v1.10 still has too. */
export const takesRescheduleTrigger = ({ metadata: { labels } }: ResourceBinding) =>
  !(LABEL.policyName in labels || LABEL.clusterPolicyName in labels);

/** Karmada's scheduler refused the binding for a missing API, and a cluster of its placement now serves that API. */
export function awaitsRescheduling(flow: Flow, binding: ResourceBinding, kind: Placed): boolean {
  const affinities = affinitiesOf(binding.spec.placement);
  const fits = (record: Cluster) =>
    record.status.apiEnablements.length > 0 &&
    !lacksApi(record, kind) &&
    !excludingTaint(record, binding.spec.placement) &&
    (affinities.length === 0 || affinities.some((affinity) => matchesAffinity(record, affinity)));
  return Boolean(scheduleFailure(binding)?.includes("API resource")) && registeredClusters(flow).some(fits);
}

/** The arguments and details of a finding about an object that is placed nowhere. */
function placedNowhere(flow: Flow, kind: Placed) {
  const binding = bindingOf(flow.facts, kind);
  const unplaced = whyUnplaced(flow.facts, namesake(flow.facts, kind), binding);
  const stuck = binding && awaitsRescheduling(flow, binding, kind);
  const nowhere: Nowhere = {
    ...unplaced,
    retry: stuck ? (takesRescheduleTrigger(binding) ? "trigger" : "restart") : undefined,
  };
  const details = {
    since: Math.max(declaredAt(flow) ?? -Infinity, createdAt(unplaced.policy) ?? -Infinity),
    quote: scheduleFailure(binding),
    unscheduled: binding && kind,
    culprit: onHub(unplaced.policy),
    awaitsController: unplaced.why === "pending",
    evidence: binding ? inBinding(flow, kind, "spec.clusters") : inNamesake(flow, HUB, kind, "metadata.labels"),
  };
  return [{ nowhere }, details] as const;
}

/** A policy may name clusters that are yet to join, so its names count only when it places nothing. */
function namesInPolicies(flow: Flow<Exporting>) {
  return (["ServiceExport", "ServiceImport"] as const).flatMap((kind) => {
    const spec = bindingOf(flow.facts, kind)?.spec;
    const names =
      spec?.clusters.length === 0 ? affinitiesOf(spec.placement).flatMap(({ clusterNames }) => clusterNames) : [];
    return names.map((name) => ({
      name,
      provides: kind === "ServiceExport",
      unscheduled: kind,
      evidence: inBinding(flow, kind, "spec.placement"),
    }));
  });
}

const unregisteredInPolicies: Rule<Exporting> = (flow) => {
  const records = flow.facts.inCluster(HUB, "Cluster").items;
  return records ? clustersNotFound(flow, namesInPolicies(flow), clusterNames(records)) : [];
};

/**
 * Whether the object was meant for the cluster. A placement for "anywhere" need not reach clusters that have no use for
 * it.
 */
function isMeantFor(flow: Flow, binding: ResourceBinding, record: Cluster): boolean {
  const { name } = record.metadata;
  const affinity = affinityInForce(binding);
  if (targetsOf(binding).includes(name)) return true;
  if (!matchesAffinity(record, affinity) || excludingTaint(record, binding.spec.placement)) return false;
  if (affinity?.clusterNames.length) return true;
  if (binding.spec.resource.kind === "ServiceImport") return true;
  const serviceTargets = targetsOf(bindingOf(flow.facts, "Service"));
  return serviceTargets.length > 0 ? serviceTargets.includes(name) : binding.spec.clusters.length === 0;
}

const crdMissing: Rule<Exporting> = (flow) =>
  (["ServiceExport", "ServiceImport"] as const).flatMap((kind) => {
    const binding = bindingOf(flow.facts, kind);
    if (!binding) return [];
    return registeredClusters(flow)
      .filter((record) => lacksApi(record, kind) && isMeantFor(flow, binding, record))
      .map(({ metadata: { name: cluster } }) =>
        draft(
          "crd-missing",
          { cluster, kind },
          {
            cluster,
            quote: scheduleFailure(binding),
            evidence: inCluster(cluster, "status.apiEnablements"),
            ...(kind === "ServiceExport" ? { providers: [cluster] } : { consumers: [cluster] }),
          },
        ),
      );
  });

const exportNotPropagated: Rule<Exporting> = (flow) => {
  const { facts, declaration, providers } = flow;
  const since = declaredAt(flow);
  if (providers.length === 0) {
    if (declaration.serviceExport)
      return flow.bindings ? [draft("export-not-propagated", ...placedNowhere(flow, "ServiceExport"))] : [];
    const evidence = inNamesake(flow, HUB, "ServiceExport", "metadata.name");
    return facts.ofService(HUB, "ServiceExport").items ? [draft("export-not-propagated", {}, { evidence, since })] : [];
  }
  return providers.flatMap(({ cluster, collected }) => {
    const work = worksIn(flow.works, cluster).find((each) => manifestOf(each, "ServiceExport"));
    const quote = applyFailure(work);
    if (collected?.length || !(quote || facts.ofService(cluster, "ServiceExport").items?.length === 0)) return [];
    const details = { ...atMember(flow, cluster), since, hop: "declared" } as const;
    const passage = {
      subject: namesake(facts, "ServiceExport"),
      binding: bindingOf(facts, "ServiceExport"),
      cluster,
      details,
    };
    return (
      obstacleOf(flow, passage, work) ??
      draft(
        "export-not-propagated",
        { cluster },
        {
          ...details,
          awaitsController: !quote,
          quote,
          evidence:
            work && quote ? inObject(HUB, work, APPLIED) : inNamesake(flow, cluster, "ServiceExport", "metadata.name"),
        },
      )
    );
  });
};

const importNotPropagated: Rule<Exporting> = (flow) =>
  flow.declaration.objects.some(({ kind }) => kind === "ServiceImport") && flow.consumers.length === 0 && flow.bindings
    ? [draft("import-not-propagated", ...placedNowhere(flow, "ServiceImport"))]
    : [];

export const PLACEMENT_RULES: Rule<Exporting>[] = [
  unregisteredInPolicies,
  crdMissing,
  exportNotPropagated,
  importNotPropagated,
];
