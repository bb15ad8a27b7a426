import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import { type Clusters, namesOf, type ServiceForm } from "../form/service-form";
import { isClusterReady, lacksApi } from "../objects/clusters";
import { groupOf, KINDS, type Kind, type ObjectOf } from "../objects/kinds";
import { named } from "../objects/meta";
import { selectsResource } from "../objects/selectors";
import { byText, sortedUnique } from "../util/collections";
import { newObject, placementOf } from "./manifests";
import type { Operation } from "./types";

export type Policy = ObjectOf<"PropagationPolicy" | "ClusterPropagationPolicy">;

/** The policy that selects the service's object of a kind. As in Karmada, one that names it comes first. */
export function policySelecting(facts: Facts, kind: Kind): Policy | undefined {
  const { namespace, name } = facts.id;
  const object = named<{ kind: string; metadata: { name: string; labels: Record<string, string> } }>(
    latest(facts.ofService(HUB, kind as "Service")),
    name,
  ) ?? { kind, metadata: { namespace, name, labels: {} } };
  const policies: Policy[] = [
    ...(latest(facts.inNamespace(HUB, "PropagationPolicy")) ?? []),
    ...(latest(facts.inCluster(HUB, "ClusterPropagationPolicy")) ?? []),
  ];
  const selectors = (policy: Policy) =>
    policy.spec.resourceSelectors.filter((selector) => selectsResource(selector, object));
  return policies
    .filter((policy) => selectors(policy).length > 0)
    .sort(
      byText(
        (policy) =>
          `${policy.kind === "PropagationPolicy" ? 0 : 1}${selectors(policy).some((each) => each.name) ? 0 : 1}`,
      ),
    )[0];
}

/** It places this service's objects of these kinds and nothing else, so changing it moves nothing else. */
export const isDedicated = (policy: Policy, name: string, kinds: Kind[]) =>
  policy.kind === "PropagationPolicy" &&
  policy.spec.resourceSelectors.every((selector) => selector.name === name && kinds.includes(selector.kind as Kind));

/** Undefined where the placement is more than a list of names. */
export function placedIn({
  spec: {
    placement: { clusterAffinity, clusterAffinities },
  },
}: Policy): Clusters | undefined {
  if (clusterAffinities.length > 0 || clusterAffinity?.labelSelector || clusterAffinity?.exclude.length)
    return undefined;
  return clusterAffinity?.clusterNames.length ? sortedUnique(clusterAffinity.clusterNames) : "all";
}

export const moveTo = (policy: Policy, clusters: Clusters): Operation => ({
  verb: "patch",
  seen: policy,
  body: { spec: { placement: { clusterAffinity: { clusterNames: namesOf(clusters) ?? null } } } },
});

const clustersLacking = (facts: Facts, kind: Kind, clusters: Clusters) =>
  (latest(facts.inCluster(HUB, "Cluster")) ?? []).filter(
    (record) => lacksApi(record, kind) && (clusters === "all" || clusters.includes(record.metadata.name)),
  );

export const awaitedCrds = (facts: Facts, { goal, providers, consumers }: ServiceForm) =>
  goal !== "import"
    ? []
    : (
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
  const existing = latest(facts.inCluster(HUB, "ClusterPropagationPolicy"))?.find(({ spec }) =>
    spec.resourceSelectors.some(({ name }) => name === selector.name),
  );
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
  const current = placedIn(existing);
  return Array.isArray(current) && lacking.some((name) => !current.includes(name))
    ? [moveTo(existing, [...current, ...lacking])]
    : [];
}
