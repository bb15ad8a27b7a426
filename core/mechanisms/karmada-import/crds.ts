import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { newObject, type Operation } from "../../form/operations";
import type { Check, Proposal } from "../../form/proposal";
import { type Clusters, hasCluster } from "../../form/service-form";
import { msg } from "../../language/text";
import { isClusterReady, lacksApi } from "../../objects/clusters";
import type { Cluster } from "../../objects/karmada";
import { groupOf, KINDS } from "../../objects/kinds";
import { placesIn } from "../../placement/clusters";
import { choosePolicy } from "../../placement/policies";
import type { Placed } from "./placement-rules";
import { moveTo, placedIn, placementOf } from "./policies";

const clustersLacking = (facts: Facts, kind: Placed, clusters: Clusters) =>
  (latest(facts.inCluster(HUB, "Cluster")) ?? []).filter(
    (record) => lacksApi(record, kind) && hasCluster(clusters, record.metadata.name),
  );

const crdName = (kind: Placed) => `${KINDS[kind].plural}.${groupOf(KINDS[kind].apiVersion)}`;

const crdPolicy = (facts: Facts, kind: Placed) =>
  choosePolicy(latest(facts.inCluster(HUB, "ClusterPropagationPolicy")) ?? [], {
    kind: "CustomResourceDefinition",
    metadata: { name: crdName(kind), labels: {} },
  });

/** The clusters that lack the CRD, and to which no policy sends it. */
export function clustersWithoutCrd(facts: Facts, kind: Placed, clusters: Clusters): Cluster[] {
  const policy = crdPolicy(facts, kind);
  return clustersLacking(facts, kind, clusters).filter((record) => !policy || !placesIn(policy.spec.placement, record));
}

/** Brings a CRD to the clusters that lack it. One policy claims a CRD, so an existing one is widened. */
export function crdOperations(facts: Facts, kind: Placed, clusters: Clusters): Operation[] {
  const lacking = clustersLacking(facts, kind, clusters).map(({ metadata }) => metadata.name);
  if (lacking.length === 0) return [];
  const existing = crdPolicy(facts, kind);
  if (!existing) {
    const { apiVersion } = KINDS.CustomResourceDefinition;
    const spec = {
      resourceSelectors: [{ apiVersion, kind: "CustomResourceDefinition", name: crdName(kind) }],
      placement: placementOf(clusters === "all" ? "all" : lacking),
    };
    return [
      { verb: "create", body: newObject("ClusterPropagationPolicy", { name: `${KINDS[kind].plural}-crd` }, spec) },
    ];
  }
  // Widening a policy that selects CRDs without naming them would move all of them.
  const current = existing.spec.resourceSelectors.every(({ name }) => name) ? placedIn(existing) : undefined;
  return Array.isArray(current) && lacking.some((name) => !current.includes(name))
    ? [moveTo(existing, [...current, ...lacking])]
    : [];
}

/**
 * What it takes for the clusters that join a list to have the CRD. Those that were in it before are no concern of this
 * change, and a CRD that nothing will bring is not waited for.
 */
export function crdDelivery(
  facts: Facts,
  kind: Placed,
  before: Clusters,
  after: Clusters,
): Required<Pick<Proposal, "operations" | "awaitedCrds" | "checks">> {
  const joining = clustersLacking(facts, kind, after).filter(({ metadata }) => !hasCluster(before, metadata.name));
  const names = joining.map(({ metadata }) => metadata.name);
  const operations = names.length > 0 ? crdOperations(facts, kind, after === "all" ? after : names) : [];
  const stranded = operations.length > 0 ? [] : clustersWithoutCrd(facts, kind, names);
  return {
    operations,
    awaitedCrds: joining
      .filter((record) => isClusterReady(record) && !stranded.includes(record))
      .map(({ metadata }) => ({ kind, cluster: metadata.name })),
    checks: stranded.map(
      ({ metadata: { name: cluster } }): Check => ({
        key: `crd-missing@${kind}/${cluster}`,
        severity: after === "all" ? "warning" : "error",
        field: kind === "ServiceExport" ? "providers" : "consumers",
        message: msg("{cluster} lacks the {kind} CRD.", { cluster, kind }),
        fix: msg("Add {cluster} to the ClusterPropagationPolicy {policy}, which the form cannot widen.", {
          cluster,
          policy: crdPolicy(facts, kind)?.metadata.name,
        }),
      }),
    ),
  };
}
