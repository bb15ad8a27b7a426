import { z } from "zod";
import { labelSelector, list, metadata, optional, section, text } from "./meta";

const names = list(z.string());

const affinity = z.object({
  affinityName: text,
  clusterNames: names,
  exclude: names,
  labelSelector: optional(labelSelector),
  fieldSelector: optional(labelSelector.pick({ matchExpressions: true })),
});

export const placement = section({
  clusterAffinity: optional(affinity),
  clusterAffinities: list(affinity),
  clusterTolerations: list(z.object({ key: text, operator: text, value: text, effect: text })),
  spreadConstraints: list(z.object({ maxGroups: optional(z.number()) })),
});

export const suspension = optional(
  z.object({
    dispatching: optional(z.boolean()),
    dispatchingOnClusters: optional(z.object({ clusterNames: names })),
  }),
);

const resourceSelectors = list(
  z.object({
    apiVersion: text,
    kind: z.string(),
    namespace: text,
    name: text,
    labelSelector: optional(labelSelector),
  }),
);

const policyMetadata = metadata.omit({ managedFields: true });

const placing = <K extends string>(kind: K) =>
  z.object({
    kind: z.literal(kind),
    metadata: policyMetadata,
    spec: section({ resourceSelectors, placement, suspension, priority: optional(z.number()) }),
  });
export const propagationPolicy = placing("PropagationPolicy");
export const clusterPropagationPolicy = placing("ClusterPropagationPolicy");

/** Only the paths are kept, because the values may be secret. */
export const overriders = section({ plaintext: list(z.object({ path: z.string(), operator: text })) });
const overrideRule = z.object({ targetCluster: optional(affinity), overriders });

const overriding = <K extends string>(kind: K) =>
  z.object({
    kind: z.literal(kind),
    metadata: policyMetadata,
    spec: section({ resourceSelectors, overrideRules: list(overrideRule), ...overrideRule.shape }),
  });
export const overridePolicy = overriding("OverridePolicy");
export const clusterOverridePolicy = overriding("ClusterOverridePolicy");

export type Affinity = z.output<typeof affinity>;
export type Placement = z.output<typeof placement>;
export type Suspension = z.output<typeof suspension>;
export type ResourceSelector = z.output<typeof resourceSelectors>[number];
export type Policy = z.output<typeof propagationPolicy> | z.output<typeof clusterPropagationPolicy>;
export type Override = z.output<typeof overridePolicy> | z.output<typeof clusterOverridePolicy>;
