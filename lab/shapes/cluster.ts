import { KINDS, type Kind } from "@/core/objects/kinds";
import { groupBy } from "@/core/util/collections";

const SERVED: Kind[] = ["Service", "EndpointSlice", "ServiceExport", "ServiceImport"];

/** The first two octets of a member's Pod addresses. They belong to no host, and nothing may connect to them. */
export const podPrefix = (index: number) => `10.${10 + 2 * index}`;

export const podAddress = (index: number, serial: number) =>
  `${podPrefix(index)}.${Math.floor(serial / 250) % 200}.${(serial % 250) + 1}`;

export const apiEnablements = (kinds: Kind[] = SERVED) =>
  [...groupBy(kinds, (kind) => KINDS[kind].apiVersion)].map(([groupVersion, group]) => ({
    groupVersion,
    resources: group.map((kind) => ({ kind, name: KINDS[kind].plural })),
  }));

export const clusterObject = (
  name: string,
  { id, version, apiEndpoint }: { id?: string; version?: string; apiEndpoint?: string },
) => ({
  kind: "Cluster",
  metadata: { name },
  spec: { id, apiEndpoint, syncMode: apiEndpoint ? "Push" : "Pull" },
  status: {
    kubernetesVersion: version,
    apiEnablements: apiEnablements(),
    conditions: [{ type: "Ready", status: "True", reason: "ClusterReady" }],
  },
});

export const nodeObject = (cluster: string, index: number) => ({
  kind: "Node",
  metadata: { name: `${cluster}-node` },
  spec: { podCIDR: `${podPrefix(index)}.0.0/16` },
});
