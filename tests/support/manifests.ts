import { stringify } from "yaml";
import { KINDS } from "@/core/objects/kinds";
import { targets } from "@/lab/shapes/karmada";

// Manifests as people write them, for the tests of Paste YAML and of `fairlead check`.

const object = (kind, spec, metadata) => ({
  apiVersion: KINDS[kind].apiVersion,
  kind,
  metadata: { name: "cart", namespace: "shop", ...metadata },
  ...(spec && { spec }),
});

export const service = (spec, metadata) =>
  object(
    "Service",
    { selector: { app: "cart" }, ports: [{ name: "http", port: 80, targetPort: 8080 }], ...spec },
    metadata,
  );

export function deployment(
  { labels = { app: "cart" }, ports = [{ name: "web", containerPort: 8080 }] } = {},
  metadata,
) {
  const template = { metadata: { labels }, spec: { containers: [{ name: "app", image: "app", ports }] } };
  return object("Deployment", { replicas: 2, selector: { matchLabels: labels }, template }, metadata);
}

export const mcs = (spec, metadata) =>
  object(
    "MultiClusterService",
    { types: ["CrossCluster"], providerClusters: targets(["a"]), consumerClusters: targets(["b"]), ...spec },
    metadata,
  );

export const serviceExport = (metadata) => object("ServiceExport", undefined, metadata);

export const serviceImport = (spec, metadata) =>
  object(
    "ServiceImport",
    { type: "ClusterSetIP", ports: [{ name: "http", port: 80, protocol: "TCP" }], ...spec },
    metadata,
  );

/** `placement` is a list of clusters, or a whole placement. */
export const policy = (kind, placement, { name = "cart", namespace = "shop", ...spec } = {}) =>
  object(
    "PropagationPolicy",
    {
      resourceSelectors: [{ apiVersion: KINDS[kind].apiVersion, kind, name }],
      placement: Array.isArray(placement) ? { clusterAffinity: { clusterNames: placement } } : placement,
      ...spec,
    },
    { name: `${name}-${kind.toLowerCase()}`, namespace },
  );

/** A sound export from `a` and import in `b`. A part that is given takes the usual one's place, and null removes it. */
export const importSet = (parts = {}) =>
  Object.values({
    service: service(),
    servicePolicy: policy("Service", ["a"]),
    serviceExport: serviceExport(),
    exportPolicy: policy("ServiceExport", ["a"]),
    serviceImport: serviceImport(),
    importPolicy: policy("ServiceImport", ["b"]),
    ...parts,
  }).filter(Boolean);

export const yamlOf = (objects, separator = "---\n") =>
  objects.map((each) => stringify(each, { aliasDuplicateObjects: false })).join(separator);
