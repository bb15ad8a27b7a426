import { invalid, type PastedDocument } from "../form/pasted-yaml";
import { clustersFrom, type ServiceForm } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { ANNOTATION } from "../objects/keys";
import type { FleetObject, ObjectOf } from "../objects/kinds";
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

function fromImport(name: string, objects: FleetObject[]): Partial<ServiceForm> {
  const placementOf = (kind: string) => {
    const policy = objects.find(
      (object) =>
        object.kind === "PropagationPolicy" &&
        object.spec.resourceSelectors.some((selector) => selector.kind === kind && (selector.name ?? name) === name),
    );
    const affinity = policy?.kind === "PropagationPolicy" ? policy.spec.placement.clusterAffinity : undefined;
    return !policy || affinity?.labelSelector || affinity?.exclude.length ? [] : clustersFrom(affinity?.clusterNames);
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
    : fromImport(declaring.metadata.name, objects);
