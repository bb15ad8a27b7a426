import { msg } from "../language/text";
import { isClusterReady } from "../objects/clusters";
import { named } from "../objects/meta";
import { type FleetReader, HUB, type Unknown } from "./reader";
import { CLUSTER_TOPIC } from "./topics";

/**
 * Which of Karmada's two apiservers is down, if one is. The aggregated one serves Clusters and the cluster proxy, and
 * the other all the rest. A read of MultiClusterServices under any `topic` tells them apart.
 */
export function proxyOutage(fleet: FleetReader, topic = CLUSTER_TOPIC): Unknown | undefined {
  const { unknown } = fleet.read(HUB, "Cluster", CLUSTER_TOPIC);
  if (unknown?.why !== "unreachable") return undefined;
  const rest = fleet.read(HUB, "MultiClusterService", topic).unknown?.why;
  if (rest === "loading" || rest === "not-served") return undefined;
  return rest === "unreachable"
    ? {
        ...unknown,
        part: "apiserver",
        message: msg("Karmada's apiserver does not answer, so no member can be read through its cluster proxy."),
      }
    : {
        ...unknown,
        part: "aggregated-apiserver",
        message: msg("karmada-aggregated-apiserver is down, so no member can be read through the cluster proxy."),
        nextStep: msg(
          "Look at the Pods and logs of karmada-aggregated-apiserver in the host cluster. Until it is back, `--member NAME=CONTEXT` reaches a member directly.",
        ),
      };
}

/** Why a member cannot be read. While the cluster proxy is down, its errors say nothing about the members behind it. */
export function blamingProxy(fleet: FleetReader, member: string, unknown: Unknown | undefined, topic?: string) {
  if (unknown?.why !== "unreachable" || fleet.access(member).route === "context") return unknown;
  const outage = proxyOutage(fleet, topic);
  if (outage) return { ...outage, since: unknown.since };
  // Its agent reports, so the cluster is up. Only the way to its apiserver is missing.
  const record = named(fleet.read(HUB, "Cluster", CLUSTER_TOPIC).items, member);
  if (record?.spec.syncMode !== "Pull" || !isClusterReady(record)) return unknown;
  const nextStep = msg(
    "If the control plane cannot reach this Pull member, as behind NAT, pass --via-works {cluster} to sync it through Works, or --member {cluster}=CONTEXT to reach it directly.",
    { cluster: member },
  );
  return { ...unknown, nextStep };
}
