import { mapValues } from "es-toolkit";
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
const NO_LABELS = {};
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
    namespace: intern(namespace),
    uid,
    resourceVersion,
    creationTimestamp: intern(creationTimestamp),
    deletionTimestamp,
    labels: intern(onlyKeys(labels, LABELS)),
    annotations: intern(onlyKeys(annotations, ANNOTATIONS)),
    finalizers: deletionTimestamp ? finalizers : NONE,
    managedFields: managedFields.length > 0 ? intern(managedFields) : NONE,
  };
}

/** Keeps every label and annotation. Karmada's are long, and many are the same on every object. */
const shareMetadata = (metadata: Metadata): Metadata => ({
  ...metadata,
  labels: mapValues(metadata.labels, intern),
  annotations: mapValues(metadata.annotations, intern),
});

type Shrink = (metadata: Metadata) => Metadata;

function compactMemberObject(object: Manifest, shrink: Shrink): Manifest {
  if (object.kind === "EndpointSlice") {
    const { kind, metadata, addressType, ports, endpoints } = object;
    return {
      kind,
      metadata: ANNOTATION.owner in metadata.annotations ? metadata : shrink(metadata),
      addressType,
      ports: intern(ports),
      endpoints: intern(endpoints),
    };
  }
  if (object.kind !== "Service" || ANNOTATION.owner in object.metadata.annotations) return object;
  const { kind, metadata, spec, status } = object;
  return {
    kind,
    metadata: shrink(metadata),
    spec: { ...spec, ports: intern(spec.ports), selector: intern(spec.selector), ipFamilies: intern(spec.ipFamilies) },
    status: status && intern(status),
  };
}

/** A slice's endpoints are repeated in a Work and a copy for each consumer, so equal parts are kept once. */
function withSharedParts(object: FleetObject, shrink: Shrink): FleetObject {
  switch (object.kind) {
    case "Service":
    case "EndpointSlice":
      return compactMemberObject(object, shrink);
    case "Work": {
      const { kind, metadata, spec, status } = object;
      if (ANNOTATION.owner in metadata.annotations) return object;
      const manifests = spec.workload.manifests.map((each) => compactMemberObject(each, shrink));
      return {
        kind,
        metadata: shrink(metadata),
        spec: intern({ suspendDispatching: spec.suspendDispatching, workload: { manifests } }),
        status: intern(status),
      };
    }
    case "Pod": {
      const { kind, metadata, spec, status } = object;
      return {
        kind,
        metadata: {
          ...metadata,
          creationTimestamp: intern(metadata.creationTimestamp),
          labels: intern(metadata.labels),
        },
        spec: intern(spec),
        status: {
          phase: status.phase,
          podIP: status.podIP,
          podIPs: status.podIPs,
          conditions: intern(status.conditions),
          containerStatuses: intern(status.containerStatuses),
        },
      };
    }
    default:
      return object;
  }
}

/** Shrinks an object for the cache. Our own objects, and what users write on the control plane, stay whole. */
export function compact(cluster: string, object: FleetObject): FleetObject {
  if (object.kind === "Namespace") return { ...object, metadata: { ...object.metadata, labels: NO_LABELS } };
  return cluster === HUB && object.kind === "Service" ? object : withSharedParts(object, trimMetadata);
}

/** For an object of a snapshot, which has no apiserver to ask for what was left out. */
export const compactWithoutLoss = (object: FleetObject) => withSharedParts(object, shareMetadata);
