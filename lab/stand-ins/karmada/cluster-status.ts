import { groupOf, KINDS, type Kind } from "@/core/objects/kinds";
import { MULTICLUSTER_KINDS } from "../../crds";
import { apiEnablements } from "../../shapes/cluster";
import { withCondition, withStatus } from "../edits";
import { conditionIn, isLive, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, needing, update } from "../writes";
import { CONTROLLERS, processFor } from "./clusters";

const BUILT_IN: Kind[] = ["Service", "EndpointSlice", "Deployment", "StatefulSet"];

const READY = {
  answers: { status: "True", reason: "ClusterReady" },
  unreachable: { status: "False", reason: "ClusterNotReachable", message: "Its apiserver does not answer." },
  silent: { status: "Unknown", reason: "ClusterStatusUnknown", message: "Its agent has stopped reporting." },
};

const TAINTS: Record<string, string> = {
  False: "cluster.karmada.io/not-ready",
  Unknown: "cluster.karmada.io/unreachable",
};

const servedKinds = (world: World, cluster: string) => [
  ...BUILT_IN,
  ...MULTICLUSTER_KINDS.filter((kind) => {
    const { plural, apiVersion } = KINDS[kind];
    return isLive(world.get(cluster, "CustomResourceDefinition", undefined, `${plural}.${groupOf(apiVersion)}`));
  }),
];

function report(world: World, record: Resource) {
  const cluster = record.metadata.name;
  const health = world.health.get(cluster);
  if (!health) return [];
  const judged = withCondition(record, { type: "Ready", ...READY[health] }, world.now);
  const next =
    health === "answers" ? withStatus(judged, { apiEnablements: apiEnablements(servedKinds(world, cluster)) }) : judged;
  const reporter = health === "silent" ? CONTROLLERS : processFor(world, cluster);
  return needing([reporter, { part: "cluster-status", cluster }], update(HUB, record, next));
}

function taint(record: Resource) {
  const key = TAINTS[conditionIn(record, "Ready")?.status ?? ""];
  const others = (record.spec?.taints ?? []).filter((each) => !Object.values(TAINTS).includes(each.key));
  const taints = key ? [...others, { key, effect: "NoSchedule" }] : others;
  return needing([CONTROLLERS], update(HUB, record, { ...record, spec: { ...record.spec, taints } }));
}

/** Says of each member whether it is ready and which APIs it serves, and taints one that is not ready. */
export const reportClusters: Controller = (world) =>
  world.all(HUB, "Cluster").flatMap((record) => [...report(world, record), ...taint(record)]);
