import { z } from "zod";
import { withoutOverrideValues } from "./applied-overrides";
import { endpointSlice, ingressStatus, service, servicePort } from "./kubernetes";
import { briefMetadata, compiled, conditions, list, metadata, optional, section, text, timedConditions } from "./meta";
import { placement, suspension } from "./policies";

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
    provider: text,
    region: text,
    zones: names,
    taints: list(z.object({ key: z.string(), value: text, effect: z.string() })),
  }),
  status: section({
    kubernetesVersion: text,
    conditions: timedConditions,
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
  status: section({ conditions: timedConditions, loadBalancer: ingressStatus }),
});

const backend = optional(z.object({ service: optional(z.object({ name: z.string() })) }));

export const multiClusterIngress = z.object({
  kind: z.literal("MultiClusterIngress"),
  metadata: briefMetadata,
  spec: section({
    defaultBackend: backend,
    rules: list(z.object({ http: section({ paths: list(z.object({ backend })) }) })),
  }),
});

export const serviceExport = z.object({
  kind: z.literal("ServiceExport"),
  metadata: metadata.extend({ ownerReferences: optional(z.array(z.object({ kind: z.string() }))) }),
});

export const serviceImport = z.object({
  kind: z.literal("ServiceImport"),
  metadata,
  spec: section({ type: text, ips: names, ports: list(servicePort) }),
});

export const resourceBinding = z.object({
  kind: z.literal("ResourceBinding"),
  metadata: briefMetadata,
  spec: z.object({
    resource: z.object({ apiVersion: text, kind: z.string(), name: z.string() }),
    replicas: optional(z.number()),
    clusters: targets,
    requiredBy: list(z.object({ clusters: targets })),
    placement,
    suspension,
  }),
  status: section({
    conditions,
    schedulerObservingAffinityName: text,
    aggregatedStatus: list(
      z.object({
        clusterName: z.string(),
        applied: optional(z.boolean()),
        appliedMessage: text,
        health: text,
        // Any resource may report here, in a shape of its own.
        status: section({ replicas: optional(z.number()), readyReplicas: optional(z.number()) }).catch({}),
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

const compiledManifest = compiled(manifest);
const MANIFEST_KINDS: unknown[] = manifest.options.map(({ shape }) => shape.kind.value);
/** Other API groups use the same kinds, as Knative does with Service. */
const MANIFEST_GROUPS = /^(v1$|discovery\.k8s\.io\/|networking\.karmada\.io\/|multicluster\.x-k8s\.io\/)/;

function knownManifest(item: unknown) {
  const { kind, apiVersion } = (item ?? {}) as Record<string, unknown>;
  const isKnown = MANIFEST_KINDS.includes(kind) && MANIFEST_GROUPS.test(String(apiVersion ?? "v1"));
  return isKnown ? compiledManifest().safeParse(item).data : undefined;
}

export const work = z.object({
  kind: z.literal("Work"),
  metadata: metadata.extend({ annotations: metadata.shape.annotations.transform(withoutOverrideValues) }),
  spec: section({
    suspendDispatching: optional(z.boolean()),
    workload: section({
      // Works carry Secrets too. Only the manifests that belong to a service are ever kept.
      manifests: list(z.unknown()).transform((all) => all.map(knownManifest).filter((each) => each !== undefined)),
    }),
  }),
  status: section({ conditions }),
});

export type Cluster = z.output<typeof cluster>;
export type MultiClusterService = z.output<typeof multiClusterService>;
export type ServiceExport = z.output<typeof serviceExport>;
export type ServiceImport = z.output<typeof serviceImport>;
export type MultiClusterIngress = z.output<typeof multiClusterIngress>;
export type ResourceBinding = z.output<typeof resourceBinding>;
export type Manifest = z.output<typeof manifest>;
export type Work = z.output<typeof work>;
