import type { ServiceName } from "../objects/meta";
import { type FleetReader, HUB, latest } from "./reader";
import { CLUSTER_TOPIC, serviceTopic } from "./topics";

/** The hub is a Kubernetes cluster with none of Karmada's APIs. Any topic of MultiClusterServices tells. */
export const isPlainHub = (fleet: FleetReader, topic = CLUSTER_TOPIC) =>
  fleet.read(HUB, "MultiClusterService", topic).unknown?.why === "not-served" &&
  fleet.read(HUB, "Cluster", CLUSTER_TOPIC).unknown?.why === "not-served";

/** The import of this very name. Its topic also holds those that merely point at an export of that name. */
export const importNamed = (fleet: FleetReader, id: ServiceName) =>
  latest(fleet.read(HUB, "ServiceImport", serviceTopic(id)))?.find(
    ({ metadata }) => metadata.name === id.name && metadata.namespace === id.namespace,
  );
