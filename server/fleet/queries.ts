import { CLUSTER_TOPIC, namespaceTopic, PART_LEASES_TOPIC, parseTopic } from "@/core/fleet/topics";
import { CLUSTERNET } from "@/core/objects/clusternet";
import {
  CONTROLLER_LEASE,
  DERIVED_PREFIX,
  ENGINE_NAME,
  GATEWAY_NAME,
  KARMADA_NAMESPACE,
  LABEL,
  MAX_NAME_LENGTH,
  TRAFFIC_REASON,
} from "@/core/objects/keys";
import { KINDS, type Kind } from "@/core/objects/kinds";
import { workName } from "@/core/objects/works";
import { byName, type Query } from "../kube/paths";

/** Kinds that are large, and that only some services need. They are read namespace by namespace. */
export const PER_NAMESPACE: Kind[] = ["Pod", "NetworkPolicy", "ResourceQuota", "Event"];

/** Works, Leases and our ConfigMaps live in namespaces of their own, whatever service they are for. */
export const isConfinable = (kind: Kind) =>
  KINDS[kind].namespaced && kind !== "Work" && kind !== "Lease" && kind !== "ConfigMap";

/** The wider topic to read when many services are needed, so that one request serves them all. */
export function widen(kind: Kind, topic: string, confined: boolean): string {
  if (confined && (isConfinable(kind) || kind === "Namespace")) return namespaceTopic(parseTopic(topic).namespace);
  return PER_NAMESPACE.includes(kind) || topic.startsWith("/") ? topic : CLUSTER_TOPIC;
}

/** Leaves out the Leases that have watches of their own, and those of Nodes, which can be thousands. */
const OTHER_LEASES = [
  ...[CONTROLLER_LEASE, ENGINE_NAME, GATEWAY_NAME].map((name) => `metadata.name!=${name}`),
  "metadata.namespace!=kube-node-lease",
].join();

const OF_TRAFFIC = `reason=${TRAFFIC_REASON}`;

/** The one request that covers a topic which is wider than a service. */
export function broadQuery(kind: Kind, topic: string, routes: { leaseNamespace: string }): Query {
  const { namespace, name } = parseTopic(topic);
  if (kind === "Event") return { namespace, fieldSelector: "type=Warning" };
  if (kind === "TrafficEvent") return { namespace, fieldSelector: OF_TRAFFIC };
  // Karmada may be installed in any namespace, and each agent may use yet another.
  if (name === CONTROLLER_LEASE) return { fieldSelector: byName(name), fallbackNamespace: KARMADA_NAMESPACE };
  if (topic === PART_LEASES_TOPIC) return { fieldSelector: OTHER_LEASES, fallbackNamespace: KARMADA_NAMESPACE };
  if (name)
    return {
      // This is a getter because a watch is set up before the hub answers, and its answer decides the namespace.
      get namespace() {
        return routes.leaseNamespace;
      },
      fieldSelector: byName(name),
    };
  return KINDS[kind].namespaced || !namespace ? { namespace } : { fieldSelector: byName(namespace) };
}

/** The requests for the Works in which Karmada collects and dispatches a service's slices. */
export function chainQueries(topic: string): Query[] {
  const { namespace, name } = parseTopic(topic);
  const labels = name.length <= MAX_NAME_LENGTH ? [LABEL.mcsName, LABEL.exportName] : [];
  return labels.map((label) => ({ labelSelector: `${label}=${name},${label}space=${namespace}` }));
}

/** The requests that find one service's objects of a kind, and little else. */
export function serviceQueries(kind: Kind, topic: string, importedSlices: string[], plainHub: boolean): Query[] {
  const { namespace, name } = parseTopic(topic);
  const names = [name, DERIVED_PREFIX + name].filter((each) => each.length <= MAX_NAME_LENGTH);
  switch (kind) {
    case "Service":
      return names.map((each) => ({ namespace, fieldSelector: byName(each) }));
    case "EndpointSlice":
      return names.length > 0 ? [{ namespace, labelSelector: `${LABEL.serviceName} in (${names.join()})` }] : [];
    case "ServiceImport":
      return [
        { namespace, fieldSelector: byName(name) },
        ...(plainHub && name.length <= MAX_NAME_LENGTH
          ? [{ labelSelector: `${CLUSTERNET.nameLabel}=${name},${CLUSTERNET.namespaceLabel}=${namespace}` }]
          : []),
      ];
    case "TrafficEvent":
      return [{ namespace, fieldSelector: OF_TRAFFIC }];
    case "ResourceBinding":
      return [{ namespace }];
    case "Work": {
      const conventional = [
        ...names.map((each) => workName("Service", namespace, each)),
        ...["ServiceExport", "ServiceImport"].map((each) => workName(each, namespace, name)),
        ...importedSlices.map((slice) => workName("EndpointSlice", namespace, slice)),
      ];
      const searches = [
        ...chainQueries(topic),
        { labelSelector: `${LABEL.appManager}=fairlead` },
        ...conventional.map((each) => ({ fieldSelector: byName(each) })),
      ];
      // For each search, an older apiserver would read every Work from etcd, which takes seconds in a large fleet.
      return searches.map((query) => ({ ...query, fromCache: true }));
    }
    default:
      return [{ namespace, fieldSelector: byName(name) }];
  }
}
