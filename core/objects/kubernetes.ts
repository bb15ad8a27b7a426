import { z } from "zod";
import { onlyKeys } from "../util/collections";
import { LABEL } from "./keys";
import { briefMetadata, labelSelector, list, metadata, optional, section, stringMap, text } from "./meta";

// Each schema validates an object and trims it to the fields in use. Parsing its output again changes nothing.

const protocol = z
  .string()
  .nullish()
  .transform((value) => value ?? "TCP");
const portName = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const numberOrName = z.union([z.number(), z.string()]);
const flag = optional(z.boolean());

export const servicePort = z.object({
  name: portName,
  protocol,
  port: z.number(),
  targetPort: optional(numberOrName),
  nodePort: optional(z.number()),
  appProtocol: text,
});

export const ingressStatus = section({ ingress: list(z.object({ ip: text, hostname: text })) });

export const service = z.object({
  kind: z.literal("Service"),
  metadata,
  // Loose, because the engine copies the whole spec.
  spec: z.looseObject({
    type: text,
    clusterIP: text,
    externalName: text,
    internalTrafficPolicy: text,
    publishNotReadyAddresses: flag,
    ipFamilies: list(z.string()),
    selector: stringMap,
    ports: list(servicePort),
  }),
  status: optional(z.object({ loadBalancer: ingressStatus })),
});

export const endpointSlice = z.object({
  kind: z.literal("EndpointSlice"),
  metadata,
  addressType: z.string(),
  ports: list(z.object({ name: portName, protocol, port: optional(z.number()), appProtocol: text })),
  endpoints: list(
    z.object({
      addresses: list(z.string()),
      conditions: section({ ready: flag, serving: flag, terminating: flag }),
      hostname: text,
      nodeName: text,
      zone: text,
      hints: optional(z.object({ forZones: list(z.object({ name: z.string() })) })),
      targetRef: optional(z.object({ kind: text, name: text })),
    }),
  ),
});

const container = z.object({
  name: text,
  ports: list(z.object({ name: text, protocol, containerPort: z.number() })),
});

const containers = { containers: list(container), initContainers: list(container) };

export const podTemplate = section({ metadata: section({ labels: stringMap }), spec: section(containers) });

export const pod = z.object({
  kind: z.literal("Pod"),
  metadata: briefMetadata,
  spec: section({ hostNetwork: flag, ...containers }),
  status: section({
    phase: text,
    podIP: text,
    podIPs: list(z.object({ ip: z.string() })),
    conditions: list(z.object({ type: z.string(), status: z.string(), reason: text })).transform((all) =>
      all.filter(({ type }) => type === "Ready" || type === "PodScheduled"),
    ),
    containerStatuses: list(z.object({ state: section({ waiting: optional(z.object({ reason: text })) }) })),
  }),
});

export const node = z.object({
  kind: z.literal("Node"),
  metadata: briefMetadata.extend({
    labels: stringMap.transform((labels) => onlyKeys(labels, [LABEL.zone])),
  }),
  spec: section({ podCIDR: text, podCIDRs: list(z.string()) }),
  status: section({
    addresses: list(z.object({ type: z.string(), address: z.string() })),
    conditions: list(z.object({ type: z.string(), status: z.string() })).transform((all) =>
      all.filter(({ type }) => type === "Ready"),
    ),
  }),
});

export const namespace = z.object({
  kind: z.literal("Namespace"),
  metadata: briefMetadata,
  status: optional(z.object({ phase: text })),
});

const quantities = z
  .record(z.string(), numberOrName.transform(String))
  .nullish()
  .transform((map) => map ?? {});

export const resourceQuota = z.object({
  kind: z.literal("ResourceQuota"),
  metadata: briefMetadata,
  status: section({ hard: quantities, used: quantities }),
});

export const event = z.object({
  kind: z.literal("Event"),
  metadata: briefMetadata,
  involvedObject: section({ kind: text, name: text }),
  reason: text,
  message: text,
  lastTimestamp: text,
});

export const trafficEvent = z.object({
  kind: z.literal("TrafficEvent"),
  metadata,
  involvedObject: event.shape.involvedObject,
});

const peers = list(
  z.object({
    ipBlock: optional(z.object({ cidr: z.string(), except: list(z.string()) })),
    podSelector: optional(labelSelector),
    namespaceSelector: optional(labelSelector),
  }),
);
const policyPorts = list(z.object({ protocol, port: optional(numberOrName), endPort: optional(z.number()) }));

export const networkPolicy = z.object({
  kind: z.literal("NetworkPolicy"),
  metadata: briefMetadata,
  spec: section({
    podSelector: section(labelSelector.shape),
    policyTypes: list(z.string()),
    ingress: list(z.object({ from: peers, ports: policyPorts })),
    egress: list(z.object({ to: peers, ports: policyPorts })),
  }),
});

const workload = <K extends string>(kind: K) =>
  z.object({
    kind: z.literal(kind),
    metadata: briefMetadata,
    spec: section({
      replicas: optional(z.number()),
      selector: section({ matchLabels: stringMap }),
      template: podTemplate,
    }),
  });
export const deployment = workload("Deployment");
export const statefulSet = workload("StatefulSet");

export const lease = z.object({
  kind: z.literal("Lease"),
  metadata: metadata.omit({ managedFields: true }),
  spec: section({
    holderIdentity: text,
    renewTime: text,
    acquireTime: text,
    leaseDurationSeconds: optional(z.number()),
  }),
});

export const configMap = z.object({ kind: z.literal("ConfigMap"), metadata: briefMetadata, data: stringMap });

const fieldNames = section({ properties: optional(z.record(z.string(), z.object({}))) });

export const customResourceDefinition = z.object({
  kind: z.literal("CustomResourceDefinition"),
  metadata: briefMetadata,
  spec: section({
    versions: list(
      z.object({ schema: section({ openAPIV3Schema: section({ properties: section({ spec: fieldNames }) }) }) }),
    ),
  }),
});

export type Service = z.output<typeof service>;
export type ServicePort = z.output<typeof servicePort>;
export type EndpointSlice = z.output<typeof endpointSlice>;
export type SlicePort = EndpointSlice["ports"][number];
export type Pod = z.output<typeof pod>;
export type PodTemplate = z.output<typeof podTemplate>;
export type NetworkPolicy = z.output<typeof networkPolicy>;
export type Workload = z.output<typeof deployment> | z.output<typeof statefulSet>;
export type Lease = z.output<typeof lease>;
