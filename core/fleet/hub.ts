import type { ServiceName } from "../objects/meta";
import { type FleetReader, HUB, latest } from "./reader";
import type { ServiceKind } from "./service-kinds";
import { CLUSTER_TOPIC, serviceTopic } from "./topics";

/**
 * Whether the hub is a Kubernetes cluster with none of Karmada's APIs. A read of MultiClusterServices under any topic
 * shows that.
 */
export const isPlainHub = (fleet: FleetReader, topic = CLUSTER_TOPIC) =>
  fleet.read(HUB, "MultiClusterService", topic).unknown?.why === "not-served" &&
  fleet.read(HUB, "Cluster", CLUSTER_TOPIC).unknown?.why === "not-served";

/** The hub's object that stands for a service. An import's topic also holds imports that only point at its export. */
export const declaringObject = <K extends ServiceKind>(fleet: FleetReader, id: ServiceName & { kind: K }) =>
  latest(fleet.read(HUB, id.kind, serviceTopic(id)))?.find(
    ({ metadata }) => metadata.name === id.name && metadata.namespace === id.namespace,
  );
