import type { ServiceReport, UnreadView } from "../api/types";
import { HUB, type Unknown } from "../fleet/reader";
import { membersOf } from "../flow/members";
import type { Flow } from "../flow/types";
import { mechanismOf } from "../mechanisms";
import { type Kind, resourceName } from "../objects/kinds";
import { isoTime } from "../util/time";
import { kubectl } from "./commands";
import { lackedRight } from "./lacked-right";

export const unreadView = (unknown: Unknown | undefined): UnreadView | undefined =>
  unknown && { reason: unknown.message, since: isoTime(unknown.since), lack: lackedRight(unknown) };

/** The kinds that would have sharpened the diagnosis, and how to fetch them. */
export function unreadKinds(flow: Flow): ServiceReport["unread"] {
  const { facts, id } = flow;
  const { hubKinds } = mechanismOf(flow).viewing;
  const memberKinds: Kind[] = ["Service", "EndpointSlice", "Namespace", "Pod", "NetworkPolicy", "Node"];
  const readOf = (cluster: string, kind: Kind) => {
    if (kind === "Cluster" || kind === "Node") return facts.inCluster(cluster, kind);
    return kind === "Namespace" || kind === "Pod" || kind === "NetworkPolicy"
      ? facts.inNamespace(cluster, kind)
      : facts.ofService(cluster, kind);
  };
  return [
    { cluster: HUB, wanted: hubKinds },
    ...membersOf(flow).map(({ cluster }) => ({ cluster, wanted: memberKinds })),
  ].flatMap(({ cluster, wanted }) => {
    const unknown = wanted.flatMap((kind) => {
      const reason = readOf(cluster, kind).unknown;
      return reason && reason.why !== "loading" ? { kind, reason: reason.message } : [];
    });
    if (!unknown[0]) return [];
    const kinds = unknown.map(({ kind }) => kind);
    // Works live in namespaces of their own.
    const everywhere = kinds.includes("Work");
    return {
      cluster: cluster === HUB ? facts.fleet.controlPlane : cluster,
      kinds,
      reason: unknown[0].reason,
      command: kubectl(facts.fleet, cluster, everywhere ? undefined : id.namespace, [
        "get",
        kinds.map(resourceName).join(),
        ...(everywhere ? ["-A"] : []),
        "-o",
        "yaml",
      ]),
    };
  });
}
