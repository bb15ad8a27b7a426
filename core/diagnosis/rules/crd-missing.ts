import { inCluster } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { registeredClusters } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { bindingOf } from "../../flow/works";
import { lacksApi } from "../../objects/clusters";
import type { Cluster, ResourceBinding } from "../../objects/karmada";
import { matchesSelector } from "../../objects/selectors";
import { scheduleFailure, targetsOf } from "../../objects/works";

/** Whether the object was meant for the cluster. A placement for "anywhere" need not reach clusters that have no use for it. */
function isMeantFor(flow: Flow, binding: ResourceBinding, { metadata: { name, labels } }: Cluster): boolean {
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

export const crdMissing: Rule = (flow) =>
  (["ServiceExport", "ServiceImport"] as const).flatMap((kind) => {
    const binding = flow.declaration.mode === "import" ? bindingOf(flow.facts, kind) : undefined;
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
