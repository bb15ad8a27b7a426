import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { type CrossCluster, declaredAt, type LoadBalancer, type Untyped } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { clusterNames } from "../../objects/clusters";
import { timeOf } from "../../objects/meta";
import { listedClustersNotFound } from "./cluster-rules";

export const unregisteredClusters: Rule = (flow) => {
  const records = flow.facts.inCluster(HUB, "Cluster").items;
  return records ? listedClustersNotFound(flow, clusterNames(records)) : [];
};

export const deletionStuck: Rule<CrossCluster | LoadBalancer | Untyped> = ({ declaration: { mcs } }) => {
  if (!mcs?.metadata.deletionTimestamp) return [];
  const { finalizers, deletionTimestamp } = mcs.metadata;
  return [
    draft(
      "deletion-stuck",
      { finalizers },
      { evidence: inObject(HUB, mcs, "metadata.finalizers"), since: timeOf(deletionTimestamp) },
    ),
  ];
};

export const loadBalancerUnserved: Rule<CrossCluster | LoadBalancer> = (flow) => {
  const { mcs } = flow.declaration;
  if (
    !mcs.spec.types.includes("LoadBalancer") ||
    mcs.status.loadBalancer.ingress.some(({ ip, hostname }) => ip || hostname)
  )
    return [];
  const evidence = inObject(HUB, mcs, "status.loadBalancer.ingress");
  // The gateway passes over a service of both types.
  const bothTypes = mcs.spec.types.includes("CrossCluster");
  return [
    draft(
      "load-balancer-unserved",
      { bothTypes },
      { evidence, since: declaredAt(flow), consumers: [], syncCanCure: !bothTypes },
    ),
  ];
};

export const MCS_DIAGNOSING = {
  wordings: {},
  needsFeatureGate: true,
  whyListsIncomplete: ({ facts, declaration: { allProviders, allConsumers } }: Flow) =>
    allProviders || allConsumers ? facts.inCluster(HUB, "Cluster").unknown : undefined,
  knowsPlacement: ({ facts }: Flow) => facts.inCluster(HUB, "Cluster").items !== undefined,
};

/** Karmada v1.8 makes the Service's Works without a binding. */
export const isPlacementRead = ({ declaration, works, bindings }: Flow<CrossCluster | LoadBalancer>) =>
  (declaration.legacy ? works : bindings) !== undefined;
