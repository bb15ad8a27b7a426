import { inBinding, inNamesake } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { registeredClusters } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { bindingOf } from "../../flow/works";
import { clusterNames } from "../../objects/clusters";
import { uniqueBy } from "../../util/collections";
import { nearestName } from "../../util/nearest-name";

/** A policy may name clusters that are yet to join, so its names count only when it places nothing. */
function namesInPolicies(flow: Flow) {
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

export const clusterNotFound: Rule = (flow) => {
  const { mode, plainHub } = flow.declaration;
  if (!plainHub && !flow.facts.inCluster(HUB, "Cluster").items) return [];
  const registered = plainHub ? flow.facts.fleet.members() : clusterNames(registeredClusters(flow));
  const spelled =
    mode === "import" && !plainHub
      ? namesInPolicies(flow).filter(({ name }) => !registered.includes(name))
      : flow.declaration.unknownClusters.map(({ name, field }) => ({
          name,
          evidence: inNamesake(flow, HUB, flow.id.kind, field),
        }));
  return uniqueBy(spelled, ({ name }) => name).map(({ name, ...details }) =>
    draft(
      "cluster-not-found",
      { cluster: name, similar: nearestName(name, registered) },
      { cluster: name, ...details },
    ),
  );
};
