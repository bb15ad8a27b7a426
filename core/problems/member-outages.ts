import type { ClusterView, KarmadaPart } from "../api/types";
import { CATALOGUE } from "../findings/catalogue";
import { inCluster } from "../findings/evidence";
import { blamingProxy } from "../fleet/cluster-proxy";
import { HUB, latest, type Unknown } from "../fleet/reader";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { msg } from "../language/text";
import { sentences } from "../language/words";
import { notReadySince } from "../objects/clusters";
import { named, timeOf } from "../objects/meta";
import { isFault } from "../report/cluster-verdict";
import { kubectl, showCommand } from "../report/commands";
import { type Cause, memberKey } from "./cause";
import type { Survey } from "./survey";

export const memberTitle = (cluster: string, notReady: boolean) =>
  notReady ? msg("{cluster} is not ready", { cluster }) : msg("{cluster} cannot be read", { cluster });

/** Why Fairlead cannot read a member, where that is a fault of the member's own. */
function silenceOf({ fleet, hubProblem }: Survey, { name, problem, hidden, route }: ClusterView): Unknown | undefined {
  if (!problem || hidden || !isFault(problem) || (hubProblem && route === "proxy")) return undefined;
  return blamingProxy(fleet, name, problem)?.part ? undefined : problem;
}

/** However a member fails, and whatever notices it first, it is one problem. */
function outageOf(survey: Survey, member: ClusterView, agent: KarmadaPart | undefined): Cause | undefined {
  const { fleet } = survey;
  const { name: cluster, ready, readyMessage, problem } = member;
  const [silence, notReady] = [silenceOf(survey, member), ready === false];
  if (!silence && !notReady && !agent) return undefined;
  const unreachable = silence?.why === "unreachable";
  const record = named(latest(fleet.read(HUB, "Cluster", CLUSTER_TOPIC)), cluster);
  const times = [
    timeOf(agent?.since),
    notReadySince(record),
    // It may have fallen silent before the control plane did, which must not make its outage younger.
    notReady && problem?.why === "unreachable" ? problem.since : undefined,
    unreachable || !(notReady || agent) ? silence?.since : undefined,
  ].filter((time) => time !== undefined);
  const shared = {
    key: memberKey(cluster),
    cluster,
    clusterAtFault: true,
    onset: times.length > 0 ? { at: Math.min(...times), atLeast: false } : undefined,
  };
  // An agent runs in its member, so it is the cause only where the member is not known to be gone as well.
  if (agent && !unreachable)
    return {
      ...shared,
      code: "agent-not-running",
      severity: "error",
      part: "agent",
      title: msg("The karmada-agent of {cluster} is down", { cluster }),
      outlook: msg("No change of endpoints enters or leaves {cluster}.", { cluster }),
      cause: sentences(
        agent.evidence,
        problem && msg("{cluster} cannot be read, so the whole cluster may be down.", { cluster }),
      ),
      fix: msg("Look at the Pods and logs of karmada-agent in {cluster}, and at its way to the control plane.", {
        cluster,
      }),
      command: agent.command,
    };
  if (notReady)
    return {
      ...shared,
      code: "cluster-not-ready",
      severity: "error",
      title: memberTitle(cluster, true),
      outlook: msg("Karmada sends no changes to {cluster}.", { cluster }),
      cause: sentences(
        readyMessage
          ? msg("Karmada says: {message}.", { message: readyMessage.replace(/\.$/, "") })
          : msg("Its Ready condition is not True."),
        silence?.message,
        !problem &&
          !member.hidden &&
          msg("Fairlead can read it, so Karmada cannot reach it or has yet to see that it is back."),
      ),
      fix: CATALOGUE["cluster-not-ready"].fix,
      command: showCommand(fleet, inCluster(cluster, "status.conditions[Ready]")),
    };
  return {
    ...shared,
    code: "cluster-unreadable",
    severity: agent ? "error" : "warning",
    title: memberTitle(cluster, false),
    outlook: msg("What it holds now is not known."),
    cause: silence?.message ?? "",
    fix: silence?.nextStep ?? CATALOGUE["cluster-unreadable"].fix,
    command: kubectl(fleet, cluster, undefined, ["get", "endpointslices", "-A"]),
  };
}

export function memberOutages(survey: Survey, parts: KarmadaPart[]): Cause[] {
  const deadAgents = new Map(
    parts.filter(({ part, status }) => part === "agent" && status === "down").map((agent) => [agent.cluster, agent]),
  );
  return survey.clusters.flatMap(
    (each) => (each.role === "member" && outageOf(survey, each, deadAgents.get(each.name))) || [],
  );
}
