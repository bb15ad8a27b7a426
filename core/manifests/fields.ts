import { isPlainObject } from "es-toolkit";
import { msg, type Text } from "../language/text";
import type { Kind } from "../objects/kinds";
import { isMisspelling } from "../util/misspelling";
import { formatPath, type Path } from "./documents";

/** The fields that an object may have. `true` allows anything below, and a list has the shape of its items. */
export type Shape = true | { [field: string]: Shape };

export const anyOf = (fields: string): Record<string, Shape> =>
  Object.fromEntries(fields.split(" ").map((field) => [field, true]));

// The fields of Karmada v1.18 and Kubernetes 1.34. Our schemas hold only those that a diagnosis reads.

export const SERVER_METADATA = anyOf("uid resourceVersion generation creationTimestamp managedFields selfLink");

const object = (spec: Shape | undefined, status: Shape = true): Shape => ({
  apiVersion: true,
  kind: true,
  metadata: {
    ...SERVER_METADATA,
    ...anyOf("name generateName namespace labels annotations finalizers ownerReferences"),
    ...anyOf("deletionTimestamp deletionGracePeriodSeconds"),
  },
  ...(spec && { spec }),
  status,
});

const matchExpressions = anyOf("key operator values");
const labelSelector: Shape = { matchLabels: true, matchExpressions };
const affinity = { ...anyOf("clusterNames exclude"), labelSelector, fieldSelector: { matchExpressions } };
const namedAffinity: Record<string, Shape> = { affinityName: true, ...affinity };

const policy = object({
  resourceSelectors: { ...anyOf("apiVersion kind namespace name"), labelSelector },
  placement: {
    clusterAffinity: affinity,
    clusterAffinities: { ...namedAffinity, overflowAffinities: namedAffinity },
    clusterTolerations: anyOf("key operator value effect tolerationSeconds"),
    spreadConstraints: anyOf("spreadByField spreadByLabel maxGroups minGroups"),
    replicaScheduling: anyOf("replicaSchedulingType replicaDivisionPreference weightPreference"),
    workloadAffinity: true,
  },
  suspension: { dispatching: true, dispatchingOnClusters: { clusterNames: true } },
  ...anyOf("association propagateDeps priority preemption dependentOverrides schedulerName failover"),
  ...anyOf("conflictResolution activationPreference preserveResourcesOnDeletion schedulePriority"),
});

const FIELDS: Partial<Record<Kind, Shape>> = {
  MultiClusterService: object(
    {
      ...anyOf("types serviceProvisionClusters serviceConsumptionClusters"),
      ports: anyOf("name port"),
      range: { clusterNames: true },
      providerClusters: { name: true },
      consumerClusters: { name: true },
    },
    anyOf("conditions loadBalancer"),
  ),
  ServiceExport: object(undefined),
  ServiceImport: object({
    ...anyOf("type ips sessionAffinity sessionAffinityConfig"),
    ports: anyOf("name protocol appProtocol port"),
  }),
  PropagationPolicy: policy,
  ClusterPropagationPolicy: policy,
  Service: object({
    ports: anyOf("name protocol appProtocol port targetPort nodePort"),
    ...anyOf("selector type clusterIP clusterIPs externalIPs externalName ipFamilies ipFamilyPolicy"),
    ...anyOf("sessionAffinity sessionAffinityConfig publishNotReadyAddresses trafficDistribution"),
    ...anyOf("internalTrafficPolicy externalTrafficPolicy healthCheckNodePort allocateLoadBalancerNodePorts"),
    ...anyOf("loadBalancerIP loadBalancerClass loadBalancerSourceRanges"),
  }),
};

/** The fields of a value that a shape lacks, each with the fields that may stand in its place. */
export function fieldsOutside(
  shape: Shape,
  value: unknown,
  path: Path = [],
): { path: Path; value: unknown; siblings: string[] }[] {
  if (shape === true) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => fieldsOutside(shape, item, [...path, index]));
  return Object.entries(isPlainObject(value) ? value : {}).flatMap(([field, inner]) =>
    Object.hasOwn(shape, field)
      ? fieldsOutside(shape[field] ?? true, inner, [...path, field])
      : { path: [...path, field], value: inner, siblings: Object.keys(shape) },
  );
}

const pathsIn = (shape: Shape, path: string[] = []): string[][] =>
  Object.entries(shape === true ? {} : shape).flatMap(([field, inner]) => [
    [...path, field],
    ...pathsIn(inner, [...path, field]),
  ]);

/** Where a field was probably meant to be, or how it was meant to be spelled. */
function adviceFor(shape: Shape, field: string, siblings: string[]): Text | undefined {
  const similar = siblings.find((each) => isMisspelling(field, each));
  if (similar) return msg("Did you mean {field}?", { field: similar });
  const homes = pathsIn(shape).filter((path) => path.at(-1) === field);
  const [home] = homes.toSorted((a, b) => a.length - b.length);
  return home && home.length > 1
    ? msg("It belongs under {parent}.", { parent: home.slice(0, -1).join(".") })
    : undefined;
}

/** The fields that an apiserver would refuse or drop. */
export function unknownFields(kind: Kind, raw: object): { path: Path; summary: Text; advice?: Text }[] {
  const shape = FIELDS[kind] ?? true;
  return fieldsOutside(shape, raw).map(({ path, siblings }) => ({
    path,
    summary:
      path.length === 1
        ? msg("A {kind} has no field {field} at its top level.", { kind, field: formatPath(path) })
        : msg("A {kind} has no field {field}.", { kind, field: formatPath(path) }),
    advice: adviceFor(shape, String(path.at(-1)), siblings),
  }));
}
