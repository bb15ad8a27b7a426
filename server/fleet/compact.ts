import { HUB } from "@/core/fleet/reader";
import type { Manifest } from "@/core/objects/karmada";
import { ANNOTATION, LABEL } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import type { Metadata } from "@/core/objects/meta";
import { share } from "./share";

const LABELS: string[] = Object.values(LABEL);
const NO_ANNOTATIONS = {};
const NONE: never[] = [];

/** On what Karmada and Kubernetes make, the rest is their own bookkeeping, and much of it differs for each object. */
function slim({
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
    labels: share(Object.fromEntries(Object.entries(labels).filter(([key]) => LABELS.includes(key)))),
    annotations: provider ? share({ [ANNOTATION.provisionCluster]: provider }) : NO_ANNOTATIONS,
    finalizers: NONE,
    managedFields: managedFields.length > 0 ? share(managedFields) : NONE,
  };
}

function compactCarried(object: Manifest): Manifest {
  if (object.kind === "EndpointSlice") {
    const { kind, metadata, addressType, ports, endpoints } = object;
    return {
      kind,
      metadata: ANNOTATION.owner in metadata.annotations ? metadata : slim(metadata),
      addressType,
      ports: share(ports),
      endpoints: share(endpoints),
    };
  }
  if (object.kind !== "Service" || ANNOTATION.owner in object.metadata.annotations) return object;
  const { kind, metadata, spec, status } = object;
  return {
    kind,
    metadata: slim(metadata),
    spec: { ...spec, ports: share(spec.ports), selector: share(spec.selector), ipFamilies: share(spec.ipFamilies) },
    status: status && share(status),
  };
}

/**
 * Shrinks an object for the cache. One slice's endpoints stand again in a Work and a copy for each consumer, so equal
 * parts are kept once. Our own objects, and what users write on the control plane, stay whole.
 */
export function compact(cluster: string, object: FleetObject): FleetObject {
  switch (object.kind) {
    case "Service":
      return cluster === HUB ? object : compactCarried(object);
    case "EndpointSlice":
      return compactCarried(object);
    case "Work": {
      const { kind, metadata, spec, status } = object;
      if (ANNOTATION.owner in metadata.annotations) return object;
      const manifests = spec.workload.manifests.map(compactCarried);
      return {
        kind,
        metadata: slim(metadata),
        spec: share({ suspendDispatching: spec.suspendDispatching, workload: { manifests } }),
        status: share(status),
      };
    }
    case "Pod": {
      const { kind, metadata, spec, status } = object;
      return {
        kind,
        metadata: { ...metadata, labels: share(metadata.labels) },
        spec: share(spec),
        status: { ...status, conditions: share(status.conditions), containerStatuses: share(status.containerStatuses) },
      };
    }
    case "Namespace":
      return { kind: object.kind, metadata: { ...object.metadata, labels: NO_ANNOTATIONS } };
    default:
      return object;
  }
}
