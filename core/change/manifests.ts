import { type Clusters, namesOf, type ServiceForm } from "../form/service-form";
import { ANNOTATION } from "../objects/keys";
import { KINDS, type Kind } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";
import type { ServiceName } from "../objects/meta";
import type { NewObject } from "./types";

export const newObject = (kind: Kind, metadata: NewObject["metadata"], spec?: object): NewObject => ({
  apiVersion: KINDS[kind].apiVersion,
  kind,
  metadata,
  spec,
});

export const clusterTargets = (clusters: Clusters) => namesOf(clusters)?.map((name) => ({ name }));

export const syncAnnotations = (sync: boolean) => (sync ? { [ANNOTATION.sync]: "true" } : undefined);

export function multiClusterServiceOf(
  { goal, namespace, name, providers, consumers, sync }: ServiceForm,
  service: Service,
): NewObject {
  const providerClusters = clusterTargets(providers);
  const annotations = syncAnnotations(sync);
  if (goal === "load-balancer") {
    return newObject(
      "MultiClusterService",
      { name, namespace, annotations },
      {
        types: ["LoadBalancer"],
        ports: service.spec.ports
          .filter(({ protocol }) => !sync || protocol === "TCP")
          .map(({ name, port }) => ({ name: name || `port-${port}`, port })),
        providerClusters,
      },
    );
  }

  return newObject(
    "MultiClusterService",
    { name, namespace, annotations },
    { types: ["CrossCluster"], providerClusters, consumerClusters: clusterTargets(consumers) },
  );
}

/** kube-proxy pairs ports by name, so the import's must be the Service's. */
export const importPorts = ({ spec }: Service) =>
  spec.ports.map(({ name, port, protocol, appProtocol }) => ({ name: name || undefined, port, protocol, appProtocol }));

export const importSpec = ({ headless }: ServiceForm, service: Service) => ({
  type: headless ? "Headless" : "ClusterSetIP",
  ports: importPorts(service),
});

export const placementOf = (clusters: Clusters) =>
  clusters === "all" ? {} : { clusterAffinity: { clusterNames: namesOf(clusters) } };

export function policyOf({ namespace, name }: ServiceName, kinds: [Kind, ...Kind[]], clusters: Clusters): NewObject {
  const imports = kinds[0] === "ServiceImport";
  return newObject(
    "PropagationPolicy",
    { name: `${name}-${imports ? "import" : "export"}`, namespace },
    {
      resourceSelectors: kinds.map((kind) => ({ apiVersion: KINDS[kind].apiVersion, kind, name })),
      // The derived Service and its slices travel as the import's dependencies.
      propagateDeps: imports || undefined,
      placement: placementOf(clusters),
    },
  );
}
