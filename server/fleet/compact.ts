import { HUB } from "@/core/fleet/reader";
import type { Manifest } from "@/core/objects/karmada";
import { ANNOTATION, LABEL } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import type { Metadata } from "@/core/objects/meta";
import { intern } from "./intern";

const LABELS: string[] = Object.values(LABEL);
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
  managedFields,
}: Metadata): Metadata {
  const provider = annotations[ANNOTATION.provisionCluster];
  return {
    name,
    namespace,
    uid,
    resourceVersion,
    creationTimestamp,
    deletionTimestamp,
    labels: intern(Object.fromEntries(Object.entries(labels).filter(([key]) => LABELS.includes(key)))),
    annotations: provider ? intern({ [ANNOTATION.provisionCluster]: provider }) : NO_ANNOTATIONS,
    finalizers: NONE,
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
      return { kind: object.kind, metadata: { ...object.metadata, labels: NO_ANNOTATIONS } };
    default:
      return object;
  }
}
