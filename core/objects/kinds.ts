import { mapValues } from "es-toolkit";
import type { z } from "zod";
import * as karmada from "./karmada";
import * as kubernetes from "./kubernetes";
import { compiled } from "./meta";
import * as policies from "./policies";

const namespaced = <S>(apiVersion: string, plural: string, schema: S) => ({
  apiVersion,
  plural,
  schema,
  namespaced: true,
});
const global = <S>(apiVersion: string, plural: string, schema: S) => ({
  apiVersion,
  plural,
  schema,
  namespaced: false,
});

const NETWORKING = "networking.karmada.io/v1alpha1";
const POLICY = "policy.karmada.io/v1alpha1";
const MULTICLUSTER = "multicluster.x-k8s.io/v1alpha1";

/** Every kind that Fairlead reads. */
export const KINDS = {
  Service: namespaced("v1", "services", kubernetes.service),
  Pod: namespaced("v1", "pods", kubernetes.pod),
  ConfigMap: namespaced("v1", "configmaps", kubernetes.configMap),
  ResourceQuota: namespaced("v1", "resourcequotas", kubernetes.resourceQuota),
  Event: namespaced("v1", "events", kubernetes.event),
  /** The Events that hold the results of traffic tests. They are read apart from the others, and for every service. */
  TrafficEvent: namespaced("v1", "events", kubernetes.trafficEvent),
  Node: global("v1", "nodes", kubernetes.node),
  Namespace: global("v1", "namespaces", kubernetes.namespace),
  EndpointSlice: namespaced("discovery.k8s.io/v1", "endpointslices", kubernetes.endpointSlice),
  NetworkPolicy: namespaced("networking.k8s.io/v1", "networkpolicies", kubernetes.networkPolicy),
  Deployment: namespaced("apps/v1", "deployments", kubernetes.deployment),
  StatefulSet: namespaced("apps/v1", "statefulsets", kubernetes.statefulSet),
  Lease: namespaced("coordination.k8s.io/v1", "leases", kubernetes.lease),
  CustomResourceDefinition: global(
    "apiextensions.k8s.io/v1",
    "customresourcedefinitions",
    kubernetes.customResourceDefinition,
  ),
  Cluster: global("cluster.karmada.io/v1alpha1", "clusters", karmada.cluster),
  MultiClusterService: namespaced(NETWORKING, "multiclusterservices", karmada.multiClusterService),
  MultiClusterIngress: namespaced(NETWORKING, "multiclusteringresses", karmada.multiClusterIngress),
  ServiceExport: namespaced(MULTICLUSTER, "serviceexports", karmada.serviceExport),
  ServiceImport: namespaced(MULTICLUSTER, "serviceimports", karmada.serviceImport),
  PropagationPolicy: namespaced(POLICY, "propagationpolicies", policies.propagationPolicy),
  ClusterPropagationPolicy: global(POLICY, "clusterpropagationpolicies", policies.clusterPropagationPolicy),
  OverridePolicy: namespaced(POLICY, "overridepolicies", policies.overridePolicy),
  ClusterOverridePolicy: global(POLICY, "clusteroverridepolicies", policies.clusterOverridePolicy),
  ResourceBinding: namespaced("work.karmada.io/v1alpha2", "resourcebindings", karmada.resourceBinding),
  Work: namespaced("work.karmada.io/v1alpha1", "works", karmada.work),
};

export type Kind = keyof typeof KINDS;
export type ObjectOf<K extends Kind> = z.output<(typeof KINDS)[K]["schema"]>;
export type FleetObject = ObjectOf<Kind>;

/** The workloads that are read on the control plane. */
export const WORKLOAD_KINDS = ["Deployment", "StatefulSet"] as const;

export const POLICY_KINDS = ["PropagationPolicy", "ClusterPropagationPolicy"] as const;

export const isPolicy = (object: FleetObject | undefined): object is policies.Policy =>
  POLICY_KINDS.some((kind) => kind === object?.kind);

export const isKind = (kind: unknown): kind is Kind => typeof kind === "string" && Object.hasOwn(KINDS, kind);

export const groupOf = (apiVersion: string) =>
  apiVersion.includes("/") ? apiVersion.slice(0, apiVersion.indexOf("/")) : "";

/** Whether a reference means one of our kinds, and not one of the same name in another API group. */
export const refersToKnownKind = ({ kind, apiVersion }: { kind: string; apiVersion?: string }) =>
  isKind(kind) && (apiVersion === undefined || groupOf(apiVersion) === groupOf(KINDS[kind].apiVersion));

/** The name that kubectl takes, qualified where another API group is known to use the same one. */
export function resourceName(kind: Kind): string {
  const { plural, apiVersion } = KINDS[kind];
  return kind === "Cluster" || kind === "Work" ? `${plural}.${groupOf(apiVersion)}` : plural;
}

const COMPILED = mapValues(KINDS, ({ schema }) => compiled<z.ZodType>(schema));

export const schemaOf = <K extends Kind>(kind: K) => COMPILED[kind]() as z.ZodType<ObjectOf<K>>;

/** Validates and trims an object. Items of a list carry no kind, so the caller names it. */
export const parseObject = <K extends Kind>(kind: K, raw: object) => schemaOf(kind).parse({ ...raw, kind });
