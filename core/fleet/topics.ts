import { uniq } from "es-toolkit";
import { exportNamedBy } from "../objects/clusternet";
import {
  AGENT_LEASE_PREFIX,
  ANNOTATION,
  CLUSTER_LEASE_NAMESPACE,
  CONTROLLER_LEASE,
  DERIVED_PREFIX,
  ENGINE_NAME,
  EVENT_REASON,
  GATEWAY_NAME,
  LABEL,
  MCS_CRD,
  SCHEDULER_LEASE,
} from "../objects/keys";
import { type FleetObject, refersToKnownKind } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";

// A topic is the key under which objects are indexed: one service, one namespace, or the whole cluster.

export const CLUSTER_TOPIC = "/";
export const namespaceTopic = (namespace: string) => `${namespace}/`;
/** For the few objects that are read one by one, by their well-known names. */
export const singletonTopic = (name: string) => `/${name}`;
/** The Leases of Karmada's scheduler and agents. No service's diagnosis reads them. */
export const PART_LEASES_TOPIC = singletonTopic("karmada");
export const serviceTopic = ({ namespace, name }: { namespace: string; name: string }) => `${namespace}/${name}`;

export function parseTopic(topic: string) {
  const slash = topic.indexOf("/");
  return { namespace: topic.slice(0, slash), name: topic.slice(slash + 1) };
}

export const isServiceTopic = (topic: string) => !topic.startsWith("/") && !topic.endsWith("/");

/** A derived Service belongs to the service that it was derived from as well. */
function serviceTopics(namespace: string, name: string | undefined): string[] {
  if (!name) return [];
  const names = name.startsWith(DERIVED_PREFIX) ? [name, name.slice(DERIVED_PREFIX.length)] : [name];
  return names.map((each) => serviceTopic({ namespace, name: each }));
}

/** The name of a derived Service that we wrote may not contain its import's name, so its annotation is used. */
const ownerOf = ({ metadata: { annotations } }: Service) =>
  annotations[ANNOTATION.kind] && annotations[ANNOTATION.service];

/** The binding of any other kind that runs Pods is known by its replicas. */
const POD_RUNNERS = ["Deployment", "StatefulSet", "DaemonSet"];
const SHARED_KINDS = ["Service", "ServiceExport", "ServiceImport"];

/** An object with no topic is of no use, and is not kept. */
export function topicsOf(object: FleetObject): string[] {
  const { namespace = "", name } = object.metadata;
  switch (object.kind) {
    case "MultiClusterService":
    case "ServiceExport":
      return [serviceTopic({ namespace, name })];
    case "ServiceImport":
      return uniq([{ namespace, name }, exportNamedBy(object) ?? { namespace, name }].map(serviceTopic));
    case "Service":
      return uniq([
        ...serviceTopics(namespace, name),
        ...serviceTopics(namespace, ownerOf(object)),
        namespaceTopic(namespace),
      ]);
    case "EndpointSlice":
      // The annotation finds a copy of ours even after someone has changed its label.
      return uniq(
        [object.metadata.labels[LABEL.serviceName], object.metadata.annotations[ANNOTATION.service]].flatMap(
          (service) => serviceTopics(namespace, service),
        ),
      );
    case "Work":
      return uniq(object.spec.workload.manifests.flatMap(topicsOf)).filter(isServiceTopic);
    case "ResourceBinding": {
      const { resource, replicas } = object.spec;
      if (replicas || POD_RUNNERS.includes(resource.kind)) return [namespaceTopic(namespace)];
      const isOfService = SHARED_KINDS.includes(resource.kind) && refersToKnownKind(resource);
      return isOfService ? serviceTopics(namespace, resource.name) : [];
    }
    case "Event":
      return Object.values<unknown>(EVENT_REASON).includes(object.reason) ? [namespaceTopic(namespace)] : [];
    case "TrafficEvent":
      return object.involvedObject.name ? [serviceTopic({ namespace, name: object.involvedObject.name })] : [];
    case "Namespace":
      return [namespaceTopic(name)];
    case "Lease":
      if ([ENGINE_NAME, GATEWAY_NAME, CONTROLLER_LEASE].includes(name)) return [singletonTopic(name)];
      return name === SCHEDULER_LEASE || name.startsWith(AGENT_LEASE_PREFIX) || namespace === CLUSTER_LEASE_NAMESPACE
        ? [PART_LEASES_TOPIC]
        : [];
    case "ConfigMap":
      return name === ENGINE_NAME || name === GATEWAY_NAME ? [singletonTopic(name)] : [];
    case "CustomResourceDefinition":
      return name === MCS_CRD ? [singletonTopic(name)] : [];
    default:
      return [namespaceTopic(namespace)];
  }
}
