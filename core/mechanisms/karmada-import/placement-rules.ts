import { APPLIED, atMember, inBinding, inCluster, inNamesake, inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { declaredAt, type KarmadaImport } from "../../flow/declaration";
import { registeredClusters } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { bindingOf, worksIn } from "../../flow/works";
import { clusterNames, lacksApi } from "../../objects/clusters";
import type { Cluster, ResourceBinding } from "../../objects/karmada";
import { matchesSelector } from "../../objects/selectors";
import { applyFailure, manifestOf, scheduleFailure, targetsOf } from "../../objects/works";
import { clustersNotFound } from "../common/cluster-rules";

/**
 * Karmada's scheduler refused the binding for a missing API, and one of the clusters that it names now serves that API.
 */
export function awaitsRescheduling(
  flow: Flow,
  binding: ResourceBinding | undefined,
  kind: "ServiceExport" | "ServiceImport",
): boolean {
  const names = binding?.spec.placement.clusterAffinity?.clusterNames ?? [];
  const serves = (record: Cluster) => record.status.apiEnablements.length > 0 && !lacksApi(record, kind);
  return (
    Boolean(scheduleFailure(binding)?.includes("API resource")) &&
    registeredClusters(flow).some(
      (record) => (names.length === 0 || names.includes(record.metadata.name)) && serves(record),
    )
  );
}

/** A policy may name clusters that are yet to join, so its names count only when it places nothing. */
function namesInPolicies(flow: Flow<KarmadaImport>) {
  return (["ServiceExport", "ServiceImport"] as const).flatMap((kind) => {
    const spec = bindingOf(flow.facts, kind)?.spec;
    const names = spec?.clusters.length === 0 ? (spec.placement.clusterAffinity?.clusterNames ?? []) : [];
    return names.map((name) => ({
      name,
      unscheduled: kind,
      evidence: inBinding(flow, kind, "spec.placement.clusterAffinity.clusterNames"),
    }));
  });
}

const unregisteredInPolicies: Rule<KarmadaImport> = (flow) => {
  const records = flow.facts.inCluster(HUB, "Cluster").items;
  return records ? clustersNotFound(namesInPolicies(flow), clusterNames(records)) : [];
};

/**
 * Whether the object was meant for the cluster. A placement for "anywhere" need not reach clusters that have no use for
 * it.
 */
function isMeantFor(
  flow: Flow<KarmadaImport>,
  binding: ResourceBinding,
  { metadata: { name, labels } }: Cluster,
): boolean {
  const { clusterAffinity, clusterAffinities } = binding.spec.placement;
  const affinity = clusterAffinity ?? clusterAffinities[0];
  if (targetsOf(binding).includes(name)) return true;
  if (affinity?.exclude.includes(name) || (affinity?.labelSelector && !matchesSelector(labels, affinity.labelSelector)))
    return false;
  if (affinity?.clusterNames.length) return affinity.clusterNames.includes(name);
  if (binding.spec.resource.kind === "ServiceImport") return true;
  const serviceTargets = targetsOf(bindingOf(flow.facts, "Service"));
  return serviceTargets.length > 0 ? serviceTargets.includes(name) : binding.spec.clusters.length === 0;
}

const crdMissing: Rule<KarmadaImport> = (flow) =>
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

const exportNotPropagated: Rule<KarmadaImport> = (flow) => {
  const { facts, declaration, providers } = flow;
  const since = declaredAt(flow);
  if (providers.length === 0) {
    const binding = bindingOf(facts, "ServiceExport");
    const known = declaration.serviceExport ? flow.bindings : facts.ofService(HUB, "ServiceExport").items;
    if (!known) return [];
    const state = !declaration.serviceExport ? "absent" : binding ? "unscheduled" : "unselected";
    const evidence = binding
      ? inBinding(flow, "ServiceExport", "spec.clusters")
      : inNamesake(flow, HUB, "ServiceExport", state === "absent" ? "metadata.name" : "metadata.labels");
    return [
      draft(
        "export-not-propagated",
        { state, stuck: awaitsRescheduling(flow, binding, "ServiceExport") },
        { evidence, since, quote: scheduleFailure(binding), unscheduled: binding && "ServiceExport" },
      ),
    ];
  }
  return providers.flatMap(({ cluster, collected }) => {
    const work = worksIn(flow.works, cluster).find((each) => manifestOf(each, "ServiceExport"));
    const quote = applyFailure(work);
    if (collected?.length || !(quote || facts.ofService(cluster, "ServiceExport").items?.length === 0)) return [];
    return draft(
      "export-not-propagated",
      { state: "unapplied", cluster },
      {
        ...atMember(flow, cluster),
        since,
        quote,
        evidence:
          work && quote ? inObject(HUB, work, APPLIED) : inNamesake(flow, cluster, "ServiceExport", "metadata.name"),
      },
    );
  });
};

const importNotPropagated: Rule<KarmadaImport> = (flow) => {
  const { facts, declaration, consumers, bindings } = flow;
  if (!declaration.serviceImport || consumers.length > 0 || !bindings) return [];
  const binding = bindingOf(facts, "ServiceImport");
  return [
    draft(
      "import-not-propagated",
      { state: binding ? "unscheduled" : "unselected", stuck: awaitsRescheduling(flow, binding, "ServiceImport") },
      {
        since: declaredAt(flow),
        quote: scheduleFailure(binding),
        unscheduled: binding && "ServiceImport",
        evidence: binding
          ? inBinding(flow, "ServiceImport", "spec.clusters")
          : inObject(HUB, declaration.serviceImport, "metadata.labels"),
      },
    ),
  ];
};

export const PLACEMENT_RULES: Rule<KarmadaImport>[] = [
  unregisteredInPolicies,
  crdMissing,
  exportNotPropagated,
  importNotPropagated,
];
