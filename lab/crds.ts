import { groupOf, KINDS, type Kind } from "@/core/objects/kinds";
import { until } from "@/server/timing";
import type { Api } from "./api";

export const MULTICLUSTER_KINDS: Kind[] = ["ServiceExport", "ServiceImport"];

export const KARMADA_KINDS: Kind[] = [
  "Cluster",
  "MultiClusterService",
  "MultiClusterIngress",
  "PropagationPolicy",
  "ClusterPropagationPolicy",
  "OverridePolicy",
  "ClusterOverridePolicy",
  "ResourceBinding",
  "Work",
  ...MULTICLUSTER_KINDS,
];

const OPEN = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const CLUSTER_LIST = {
  type: "array",
  items: { type: "object", required: ["name"], properties: { name: { type: "string" } } },
};

/**
 * The smallest CRD with which an apiserver stores the kind. Its schema names only the fields that differ between
 * Karmada's versions.
 */
function definitionOf(kind: Kind) {
  const { apiVersion, plural, namespaced } = KINDS[kind];
  const group = groupOf(apiVersion);
  const spec =
    kind === "MultiClusterService"
      ? { ...OPEN, properties: { providerClusters: CLUSTER_LIST, consumerClusters: CLUSTER_LIST } }
      : OPEN;
  return {
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: namespaced ? "Namespaced" : "Cluster",
      versions: [
        {
          name: apiVersion.slice(group.length + 1),
          served: true,
          storage: true,
          subresources: kind === "MultiClusterService" ? { status: {} } : undefined,
          schema: { openAPIV3Schema: { ...OPEN, properties: { spec } } },
        },
      ],
    },
  };
}

export async function installCrds(api: Api, kinds: Kind[]): Promise<void> {
  await Promise.all(
    kinds.map(async (kind) => {
      await api.put(definitionOf(kind));
      if (
        !(await until(
          () =>
            api.list(kind).then(
              () => true,
              () => false,
            ),
          30_000,
          100,
        ))
      )
        throw new Error(`The CRD of ${kind} was not established.`);
    }),
  );
}
