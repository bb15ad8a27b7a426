import { HUB } from "@/core/fleet/reader";
import type { Manifest } from "@/core/objects/karmada";
import { ANNOTATION, LABEL } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import type { Metadata } from "@/core/objects/meta";
import { onlyKeys } from "@/core/util/collections";
import { intern } from "./intern";

/** Labels that we read only on objects which are not trimmed here. */
const UNUSED: string[] = [LABEL.policyId, LABEL.clusterPolicyId, LABEL.policyName, LABEL.clusterPolicyName, LABEL.zone];
const LABELS: string[] = Object.values(LABEL).filter((key) => !UNUSED.includes(key));
const ANNOTATIONS: string[] = [ANNOTATION.provisionCluster, ANNOTATION.overrides, ANNOTATION.clusterOverrides];
const NO_ANNOTATIONS = {};
const NONE: never[] = [];

/**
 * Keeps the labels and annotations that we read. The others are bookkeeping by Karmada and Kubernetes, and often differ
 * for each object, so they could not be stored once for all.
 */
function trimMetadata({
  name,
  namespace,
  uid,
  resourceVersion,
  creationTimestamp,
  deletionTimestamp,
  labels,
  annotations,
  finalizers,
  managedFields,
}: Metadata): Metadata {
  return {
    name,
    namespace,
    uid,
    resourceVersion,
    creationTimestamp,
    deletionTimestamp,
    labels: intern(onlyKeys(labels, LABELS)),
    annotations: ANNOTATIONS.some((key) => key in annotations)
      ? intern(onlyKeys(annotations, ANNOTATIONS))
      : NO_ANNOTATIONS,
    finalizers: deletionTimestamp ? finalizers : NONE,
    managedFields: managedFields.length > 0 ? intern(managedFields) : NONE,
  };
}

function compactMemberObject(object: Manifest): Manifest {
  if (object.kind === "EndpointSlice") {
    const { kind, metadata, addressType, ports, endpoints } = object;
    return {
      kind,
      metadata: ANNOTATION.owner in metadata.annotations ? metadata : trimMetadata(metadata),
      addressType,
      ports: intern(ports),
      endpoints: intern(endpoints),
    };
  }
  if (object.kind !== "Service" || ANNOTATION.owner in object.metadata.annotations) return object;
  const { kind, metadata, spec, status } = object;
  return {
    kind,
    metadata: trimMetadata(metadata),
    spec: { ...spec, ports: intern(spec.ports), selector: intern(spec.selector), ipFamilies: intern(spec.ipFamilies) },
    status: status && intern(status),
  };
}

/**
 * Shrinks an object for the cache. A slice's endpoints are repeated in a Work and a copy for each consumer, so equal
 * parts are kept once. Our own objects, and what users write on the control plane, stay whole.
 */
export function compact(cluster: string, object: FleetObject): FleetObject {
  switch (object.kind) {
    case "Service":
      return cluster === HUB ? object : compactMemberObject(object);
    case "EndpointSlice":
      return compactMemberObject(object);
    case "Work": {
      const { kind, metadata, spec, status } = object;
      if (ANNOTATION.owner in metadata.annotations) return object;
      const manifests = spec.workload.manifests.map(compactMemberObject);
      return {
        kind,
        metadata: trimMetadata(metadata),
        spec: intern({ suspendDispatching: spec.suspendDispatching, workload: { manifests } }),
        status: intern(status),
      };
    }
    case "Pod": {
      const { kind, metadata, spec, status } = object;
      return {
        kind,
        metadata: { ...metadata, labels: intern(metadata.labels) },
        spec: intern(spec),
        status: {
          ...status,
          conditions: intern(status.conditions),
          containerStatuses: intern(status.containerStatuses),
        },
      };
    }
    case "Namespace":
      return { ...object, metadata: { ...object.metadata, labels: NO_ANNOTATIONS } };
    default:
      return object;
  }
}
