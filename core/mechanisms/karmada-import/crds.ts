import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { newObject, type Operation } from "../../form/operations";
import type { Clusters, ServiceForm } from "../../form/service-form";
import { isClusterReady, lacksApi } from "../../objects/clusters";
import { groupOf, KINDS, type Kind } from "../../objects/kinds";
import { choosePolicy } from "../../placement/policies";
import { moveTo, placedIn, placementOf } from "./policies";

const clustersLacking = (facts: Facts, kind: Kind, clusters: Clusters) =>
  (latest(facts.inCluster(HUB, "Cluster")) ?? []).filter(
    (record) => lacksApi(record, kind) && (clusters === "all" || clusters.includes(record.metadata.name)),
  );

export const awaitedCrds = (facts: Facts, { providers, consumers }: ServiceForm) =>
  (
    [
      ["ServiceExport", providers],
      ["ServiceImport", consumers],
    ] as const
  ).flatMap(([kind, clusters]) =>
    clustersLacking(facts, kind, clusters)
      .filter(isClusterReady)
      .map(({ metadata }) => ({ kind, cluster: metadata.name })),
  );

/** Brings a CRD to the clusters that lack it. One policy claims a CRD, so an existing one is widened. */
export function crdOperations(facts: Facts, kind: "ServiceExport" | "ServiceImport", clusters: Clusters): Operation[] {
  const lacking = clustersLacking(facts, kind, clusters).map(({ metadata }) => metadata.name);
  if (lacking.length === 0) return [];
  const { plural, apiVersion } = KINDS[kind];
  const selector = {
    apiVersion: KINDS.CustomResourceDefinition.apiVersion,
    kind: "CustomResourceDefinition",
    name: `${plural}.${groupOf(apiVersion)}`,
  };
  const crd = { kind: "CustomResourceDefinition", metadata: { name: selector.name, labels: {} } } as const;
  const existing = choosePolicy(latest(facts.inCluster(HUB, "ClusterPropagationPolicy")) ?? [], crd);
  if (!existing)
    return [
      {
        verb: "create",
        body: newObject(
          "ClusterPropagationPolicy",
          { name: `${plural}-crd` },
          { resourceSelectors: [selector], placement: placementOf(clusters === "all" ? "all" : lacking) },
        ),
      },
    ];
  // Widening a policy that selects CRDs without naming them would move all of them.
  const current = existing.spec.resourceSelectors.every(({ name }) => name) ? placedIn(existing) : undefined;
  return Array.isArray(current) && lacking.some((name) => !current.includes(name))
    ? [moveTo(existing, [...current, ...lacking])]
    : [];
}
