import { ANNOTATION, DERIVED_PREFIX, FINALIZER, LABEL, SLICE_MANAGER } from "@/core/objects/keys";
import type { ServiceName } from "@/core/objects/meta";
import { executionNamespace, workName } from "@/core/objects/works";
import { type Manifest, withApiVersion } from "../api";

// The objects that Karmada's controllers write, reduced to what identifies them.

export interface SliceLike {
  metadata: { name: string; labels?: Record<string, string> };
  addressType: string;
  ports: unknown;
  endpoints: unknown;
}

export type Mechanism = "mcs" | "import";

const APPLIED = { conditions: [{ type: "Applied", status: "True", reason: "AppliedSuccessful" }] };

export const failedStatus = (message: string) => ({
  conditions: [{ type: "Applied", status: "False", reason: "AppliedFailed", message }],
});

export const targets = (names: string[] | undefined) => names?.map((name) => ({ name }));

export const multiClusterService = (id: ServiceName, spec: object, accepted: boolean): Manifest => ({
  kind: "MultiClusterService",
  metadata: { ...id, finalizers: accepted ? [FINALIZER.mcs] : [] },
  spec: { types: ["CrossCluster"], ...spec },
});

export const binding = (
  kind: string,
  { namespace, name }: ServiceName,
  clusters: string[],
  asDependency = false,
): Manifest => ({
  kind: "ResourceBinding",
  metadata: { namespace, name: `${name}-${kind.toLowerCase()}` },
  spec: {
    resource: { kind, name, namespace },
    ...(asDependency
      ? { requiredBy: [{ clusters: targets(clusters) }] }
      : { clusters: targets(clusters), placement: { clusterAffinity: { clusterNames: clusters } } }),
  },
});

function work(cluster: string, name: string, manifest: Manifest, labels: object, suspended: boolean): Manifest {
  return {
    kind: "Work",
    metadata: { name, namespace: executionNamespace(cluster), labels },
    spec: { suspendDispatching: suspended, workload: { manifests: [withApiVersion(manifest)] } },
    status: suspended ? {} : APPLIED,
  };
}

/** The Work by which a binding delivers an object. */
export const boundWork = (cluster: string, manifest: Manifest) =>
  work(
    cluster,
    workName(manifest.kind, manifest.metadata.namespace ?? "", manifest.metadata.name),
    manifest,
    { [LABEL.bindingId]: "lab" },
    false,
  );

function chainLabels(mechanism: Mechanism, { namespace, name }: ServiceName) {
  const label = mechanism === "mcs" ? LABEL.mcsName : LABEL.exportName;
  return { [label]: name, [`${label}space`]: namespace };
}

const contentOf = ({ addressType, ports, endpoints }: SliceLike) => ({
  kind: "EndpointSlice",
  addressType,
  ports,
  endpoints,
});

export function collectedWork(mechanism: Mechanism, id: ServiceName, provider: string, source: SliceLike): Manifest {
  const { name, labels } = source.metadata;
  return work(
    provider,
    workName("EndpointSlice", id.namespace, name),
    { ...contentOf(source), metadata: { name, namespace: id.namespace, labels } },
    chainLabels(mechanism, id),
    true,
  );
}

export function karmadaCopy(
  mechanism: Mechanism,
  { namespace, name }: ServiceName,
  provider: string,
  source: SliceLike,
): Manifest {
  const imported = mechanism === "import";
  return {
    ...contentOf(source),
    metadata: {
      namespace,
      name: `${imported ? "imported-" : ""}${provider}-${source.metadata.name}`,
      labels: {
        [LABEL.serviceName]: imported ? DERIVED_PREFIX + name : name,
        [LABEL.sliceManager]: imported ? SLICE_MANAGER.import : SLICE_MANAGER.dispatch,
        [LABEL.karmadaManaged]: "true",
      },
      annotations: imported ? {} : { [ANNOTATION.provisionCluster]: provider },
    },
  };
}

export function dispatchWork(
  mechanism: Mechanism,
  id: ServiceName,
  provider: string,
  consumer: string,
  source: SliceLike,
): Manifest {
  const copy = karmadaCopy(mechanism, id, provider, source);
  return mechanism === "import"
    ? boundWork(consumer, copy)
    : work(
        consumer,
        workName("EndpointSlice", id.namespace, source.metadata.name),
        copy,
        chainLabels(mechanism, id),
        false,
      );
}
