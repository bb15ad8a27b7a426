import { z } from "zod";
import { endpointSlice, ingressStatus, service, servicePort } from "./kubernetes";
import { briefMetadata, conditions, labelSelector, list, metadata, optional, section, text } from "./meta";

const names = list(z.string());
const targets = list(z.object({ name: z.string(), replicas: optional(z.number()) }));
const GROUPS_IN_USE = /^(v1$|discovery\.k8s\.io|multicluster\.x-k8s\.io|submariner\.io|cilium\.io)/;

export const cluster = z.object({
  kind: z.literal("Cluster"),
  metadata: briefMetadata,
  spec: section({
    id: text,
    syncMode: text,
    apiEndpoint: text,
    taints: list(z.object({ key: z.string(), value: text, effect: z.string() })),
  }),
  status: section({
    kubernetesVersion: text,
    conditions,
    apiEnablements: list(
      z.object({ groupVersion: z.string(), resources: list(z.object({ kind: z.string() })) }),
    ).transform((groups) => groups.filter(({ groupVersion }) => GROUPS_IN_USE.test(groupVersion))),
  }),
});

export const multiClusterService = z.object({
  kind: z.literal("MultiClusterService"),
  metadata,
  spec: section({
    types: names,
    ports: list(z.object({ name: text, port: z.number() })),
    providerClusters: targets,
    consumerClusters: targets,
    serviceProvisionClusters: names,
    serviceConsumptionClusters: names,
    range: section({ clusterNames: names }),
  }),
  status: section({ conditions, loadBalancer: ingressStatus }),
});

export const serviceExport = z.object({ kind: z.literal("ServiceExport"), metadata });

export const serviceImport = z.object({
  kind: z.literal("ServiceImport"),
  metadata,
  spec: section({ type: text, ips: names, ports: list(servicePort) }),
});

const affinity = z.object({ clusterNames: names, exclude: names, labelSelector: optional(labelSelector) });
const placement = section({ clusterAffinity: optional(affinity), clusterAffinities: list(affinity) });

const resourceSelectors = list(
  z.object({
    apiVersion: text,
    kind: z.string(),
    namespace: text,
    name: text,
    labelSelector: optional(labelSelector),
  }),
);

const policy = <K extends string>(kind: K) =>
  z.object({
    kind: z.literal(kind),
    metadata: metadata.omit({ managedFields: true }),
    spec: section({ resourceSelectors, placement }),
  });
export const propagationPolicy = policy("PropagationPolicy");
export const clusterPropagationPolicy = policy("ClusterPropagationPolicy");
export const overridePolicy = policy("OverridePolicy");
export const clusterOverridePolicy = policy("ClusterOverridePolicy");

export const resourceBinding = z.object({
  kind: z.literal("ResourceBinding"),
  metadata: briefMetadata,
  spec: z.object({
    resource: z.object({ kind: z.string(), name: z.string() }),
    clusters: targets,
    requiredBy: list(z.object({ clusters: targets })),
    placement,
  }),
  status: section({
    conditions,
    aggregatedStatus: list(
      z.object({
        clusterName: z.string(),
        appliedMessage: text,
        // Any resource may report here, in a shape of its own.
        status: section({ readyReplicas: optional(z.number()) }).catch({}),
      }),
    ),
  }),
});

const manifest = z.discriminatedUnion("kind", [
  service,
  endpointSlice,
  multiClusterService,
  serviceExport,
  serviceImport,
]);

export const work = z.object({
  kind: z.literal("Work"),
  metadata,
  spec: section({
    suspendDispatching: optional(z.boolean()),
    workload: section({
      // Works carry Secrets too. Only the manifests that belong to a service are ever kept.
      manifests: list(z.unknown()).transform((all) => all.flatMap((item) => manifest.safeParse(item).data ?? [])),
    }),
  }),
  status: section({ conditions }),
});

export type Cluster = z.output<typeof cluster>;
export type MultiClusterService = z.output<typeof multiClusterService>;
export type ServiceExport = z.output<typeof serviceExport>;
export type ServiceImport = z.output<typeof serviceImport>;
export type ResourceSelector = z.output<typeof resourceSelectors>[number];
export type ResourceBinding = z.output<typeof resourceBinding>;
export type Manifest = z.output<typeof manifest>;
export type Work = z.output<typeof work>;
