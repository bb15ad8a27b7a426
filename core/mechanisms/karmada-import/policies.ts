import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { type NewObject, newObject, type Operation } from "../../form/operations";
import { type Clusters, clustersFrom, namesOf } from "../../form/service-form";
import { KINDS, type Kind, refersToKnownKind } from "../../objects/kinds";
import type { ServiceName } from "../../objects/meta";
import type { Policy } from "../../objects/policies";
import { selectorKeys } from "../../placement/clusters";
import { policyOfNamesake } from "../../placement/policies";

export const placementOf = (clusters: Clusters) =>
  clusters === "all" ? {} : { clusterAffinity: { clusterNames: namesOf(clusters) } };

export function policyOf({ namespace, name }: ServiceName, kinds: [Kind, ...Kind[]], clusters: Clusters): NewObject {
  const imports = kinds[0] === "ServiceImport";
  return newObject(
    "PropagationPolicy",
    { name: `${name}-${imports ? "import" : "export"}`, namespace },
    {
      resourceSelectors: kinds.map((kind) => ({ apiVersion: KINDS[kind].apiVersion, kind, name })),
      // The derived Service and its slices travel as the import's dependencies.
      propagateDeps: imports || undefined,
      placement: placementOf(clusters),
    },
  );
}

/** It places this service's objects of these kinds and nothing else, so changing it moves nothing else. */
const isDedicated = (policy: Policy, name: string, kinds: Kind[]) =>
  policy.kind === "PropagationPolicy" &&
  policy.spec.resourceSelectors.every(
    (selector) => selector.name === name && kinds.includes(selector.kind as Kind) && refersToKnownKind(selector),
  );

/** Undefined where the placement is more than a list of names. */
export function placedIn({ spec }: Policy): Clusters | undefined {
  const { clusterAffinity: affinity, clusterAffinities, spreadConstraints } = spec.placement;
  if (
    clusterAffinities.length + spreadConstraints.length + selectorKeys(affinity).length > 0 ||
    affinity?.exclude.length
  )
    return undefined;
  return clustersFrom(affinity?.clusterNames);
}

export const moveTo = (policy: Policy, clusters: Clusters): Operation => ({
  verb: "patch",
  seen: policy,
  body: { spec: { placement: { clusterAffinity: { clusterNames: namesOf(clusters) ?? null } } } },
});

/** The policies that place only this service, and so are the form's to change. */
export function ownPolicies(facts: Facts) {
  const { id } = facts;
  const [exporting, importing] = [policyOfNamesake(facts, "ServiceExport"), policyOfNamesake(facts, "ServiceImport")];
  return {
    exporting: exporting && isDedicated(exporting, id.name, ["ServiceExport", "Service"]) ? exporting : undefined,
    importing: importing && isDedicated(importing, id.name, ["ServiceImport"]) ? importing : undefined,
  };
}

/** Whether the export's policy is the one to place the Service too. */
export function exportPlacesService(facts: Facts): boolean {
  const policy = policyOfNamesake(facts, "Service");
  if (policy) return policy === policyOfNamesake(facts, "ServiceExport");
  return !latest(facts.ofService(HUB, "MultiClusterService"))?.some(({ spec }) => spec.types.includes("CrossCluster"));
}
