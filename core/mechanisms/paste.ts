import { difference } from "es-toolkit";
import { invalid, type PastedDocument } from "../form/pasted-yaml";
import { type Clusters, clustersFrom, type ServiceForm } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { ANNOTATION } from "../objects/keys";
import type { FleetObject, ObjectOf } from "../objects/kinds";
import type { Policy } from "../objects/policies";
import { affinitiesOf, selectorKeys } from "../placement/clusters";
import { choosePolicy } from "../placement/policies";
import { sortedUnique } from "../util/collections";
import { consumersNamedBy } from "./plain-import/consumers";

const MCS_FIELDS = [
  "types",
  "providerClusters",
  "consumerClusters",
  "serviceProvisionClusters",
  "serviceConsumptionClusters",
  "range",
  "ports",
];

function fromMultiClusterService(
  { metadata, spec }: ObjectOf<"MultiClusterService">,
  written: object,
  notes: Text[],
): Partial<ServiceForm> {
  const unknown = Object.keys(written).filter((field) => !MCS_FIELDS.includes(field));
  // A misspelled list would read as every cluster.
  if (unknown.length > 0) throw invalid(msg("A MultiClusterService has no field spec.{field}.", { field: unknown[0] }));
  const goals = spec.types.filter((type) => type === "CrossCluster" || type === "LoadBalancer");
  if (goals.length !== spec.types.length)
    throw invalid(
      msg("spec.types must be CrossCluster or LoadBalancer, and not {types}.", { types: listed(spec.types) }),
    );
  if (goals.length !== 1) notes.push(msg("spec.types must name one type, so CrossCluster was taken."));
  const pick = (current: { name: string }[], ...old: string[][]) => {
    const converted = current.length === 0 ? old.find((names) => names.length > 0) : undefined;
    if (converted) notes.push(msg("The old cluster fields, which Karmada ignores, were converted."));
    return clustersFrom(converted ?? current.map(({ name }) => name));
  };
  if (spec.ports.length > 0) notes.push(msg("spec.ports was left out: the ports come from the Service."));
  return {
    goal: goals.join() === "LoadBalancer" ? "load-balancer" : "cross-cluster",
    providers: pick(spec.providerClusters, spec.serviceProvisionClusters, spec.range.clusterNames),
    consumers: pick(spec.consumerClusters, spec.serviceConsumptionClusters),
    sync: metadata.annotations[ANNOTATION.sync] === "true",
  };
}

/** The clusters that a pasted policy names. Where it chooses them in any other way, the user is asked. */
function clustersOf({ spec: { placement } }: Policy, kind: string, notes: Text[]): Clusters {
  const [affinity, ...fallbacks] = affinitiesOf(placement);
  const { clusterNames = [], exclude = [] } = affinity ?? {};
  const keys = selectorKeys(affinity);
  if (placement.clusterTolerations.length > 0)
    notes.push(msg("The tolerations of the {kind} were left out.", { kind }));
  if (keys.length > 0 || placement.spreadConstraints.length > 0 || (exclude.length > 0 && clusterNames.length === 0)) {
    const by = listed(keys.length > 0 ? keys : [exclude.length > 0 ? "exclude" : "spreadConstraints"]);
    notes.push(msg("The {kind} is placed by {by}, which the form cannot keep. Choose its clusters.", { kind, by }));
    return [];
  }
  if (fallbacks.length > 0)
    notes.push(msg("Only the first of the clusterAffinities of the {kind} was taken.", { kind }));
  return clusterNames.length > 0 ? difference(sortedUnique(clusterNames), exclude) : "all";
}

function fromImport({ metadata }: FleetObject, objects: FleetObject[], notes: Text[]): Partial<ServiceForm> {
  const { name, namespace = "default" } = metadata;
  const policies = objects
    .filter((object) => object.kind === "PropagationPolicy" || object.kind === "ClusterPropagationPolicy")
    .filter((policy) => (policy.metadata.namespace ?? namespace) === namespace);
  const placementOf = (kind: "ServiceExport" | "ServiceImport") => {
    const labels =
      objects.find((object) => object.kind === kind && object.metadata.name === name)?.metadata.labels ?? {};
    const policy = choosePolicy(policies, { kind, metadata: { name, namespace, labels } });
    return policy ? clustersOf(policy, kind, notes) : [];
  };
  const serviceImport = objects.find((object) => object.kind === "ServiceImport");
  const annotated = consumersNamedBy(serviceImport);
  return {
    goal: "import",
    providers: placementOf("ServiceExport"),
    consumers: annotated.length > 0 ? annotated : placementOf("ServiceImport"),
    sync: serviceImport?.metadata.annotations[ANNOTATION.sync] === "true",
    headless: serviceImport?.spec.type === "Headless" || undefined,
  };
}

/** The form's fields for the service that `declaring` belongs to. What was changed on the way is added to `notes`. */
export const formFromPasted = (
  declaring: FleetObject,
  objects: FleetObject[],
  documents: PastedDocument[],
  notes: Text[],
) =>
  declaring.kind === "MultiClusterService"
    ? fromMultiClusterService(declaring, documents.find((raw) => raw?.kind === declaring.kind)?.spec ?? {}, notes)
    : fromImport(declaring, objects, notes);
