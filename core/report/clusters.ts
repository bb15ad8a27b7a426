import type { ClusterView } from "../api/types";
import { isPlainHub } from "../fleet/hub";
import { memberFlag } from "../fleet/member-flag";
import { type FleetReader, HUB, latest } from "../fleet/reader";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { formatTaint, isClusterReady, networkSystems } from "../objects/clusters";
import { conditionOf, named } from "../objects/meta";
import { sortedUnique } from "../util/collections";

export type Contact = Pick<ClusterView, "context" | "heardAt" | "problem" | "version">;

/** A member's view with what the operator of a local console can do about its route. */
export function withContextChoice(member: ClusterView, chosen: string | undefined): ClusterView {
  const { name, problem } = member;
  const lacksRoute = problem !== undefined && problem.why !== "loading" && problem.why !== "internal-error";
  // Only a member with a Cluster has a mode, and an id to check a context against.
  const mayChooseContext = (lacksRoute && member.mode !== undefined) || undefined;
  return { ...member, mayChooseContext, memberFlag: chosen && memberFlag(name, chosen) };
}

export function clusterViews(fleet: FleetReader, contactWith: (cluster: string) => Contact): ClusterView[] {
  const read = fleet.read(HUB, "Cluster", CLUSTER_TOPIC);
  const records = latest(read) ?? [];
  const hub = contactWith(HUB);
  const members = sortedUnique([...records.map(({ metadata }) => metadata.name), ...fleet.members()]).map(
    (name): ClusterView => {
      const record = named(records, name);
      const contact = contactWith(name);
      return {
        ...contact,
        name,
        role: "member",
        mode: record?.spec.syncMode,
        version: record?.status.kubernetesVersion ?? contact.version,
        ready: record ? isClusterReady(record) : (isPlainHub(fleet) && !contact.problem) || null,
        readyMessage: conditionOf(record, "Ready")?.message,
        recordUnread: record && read.unknown,
        taints: record?.spec.taints.map(formatTaint) ?? [],
        networks: record ? networkSystems(record) : [],
        route: fleet.access(name).route,
      };
    },
  );
  return [
    {
      ...hub,
      name: fleet.controlPlane,
      role: "control-plane",
      ready: hub.problem ? null : true,
      taints: [],
      networks: [],
      route: fleet.access(HUB).route,
    },
    ...members,
  ];
}
