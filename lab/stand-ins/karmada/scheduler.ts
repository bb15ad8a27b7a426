import { sortBy, sum } from "es-toolkit";
import { groupBy } from "@/core/util/collections";
import { marked, withCondition } from "../edits";
import { isLive, type Resource, type Target } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, needing, update } from "../writes";
import { hasAffinity } from "./clusters";
import { ANNOTATION } from "./keys";

const serves = ({ status }: Resource, kind: string) =>
  status?.apiEnablements?.some(({ resources }) => resources.some((each) => each.kind === kind));

/** A binding keeps a cluster that it already has, even if that cluster is tainted or lacks the API. */
function whyUnfit(cluster: Resource, { spec: { placement, resource, clusters } = {} }: Resource): string | undefined {
  if (!hasAffinity(cluster, placement?.clusterAffinity)) return "are outside the placement";
  if (clusters?.some(({ name }) => name === cluster.metadata.name)) return undefined;
  if (resource && !serves(cluster, resource.kind)) return "lack the API";
  const repels = cluster.spec?.taints?.some(
    ({ key }) => !placement?.clusterTolerations?.some((toleration) => (toleration.key ?? key) === key),
  );
  return repels ? "are tainted" : undefined;
}

/** Each cluster gets all the replicas, unless they are divided by weights. */
function shareOut(clusters: Resource[], { spec: { placement, replicas } = {} }: Resource): Target[] {
  const { replicaSchedulingType, weightPreference } = placement?.replicaScheduling ?? {};
  if (replicaSchedulingType !== "Divided" || !replicas)
    return clusters.map(({ metadata }) => ({ name: metadata.name, replicas }));
  const rules = weightPreference?.staticWeightList;
  const weights = clusters.map((cluster) =>
    rules ? (rules.find(({ targetCluster }) => hasAffinity(cluster, targetCluster))?.weight ?? 0) : 1,
  );
  const upTo = (end: number) => Math.round((replicas * sum(weights.slice(0, end))) / sum(weights));
  return clusters
    .map(({ metadata }, index) => ({ name: metadata.name, replicas: upTo(index + 1) - upTo(index) }))
    .filter((target) => target.replicas > 0);
}

function scheduled(world: World, binding: Resource): Resource {
  const all = sortBy(world.all(HUB, "Cluster"), [({ metadata }) => metadata.name]);
  const byReason = groupBy(all, (cluster) => whyUnfit(cluster, binding));
  const fit = byReason.get(undefined) ?? [];
  const reasons = [...byReason].map(([reason, { length }]) => `${length} ${reason}`).join(", ");
  return withCondition(
    marked(
      { ...binding, spec: { ...binding.spec, clusters: shareOut(fit, binding) } },
      { annotations: { [ANNOTATION.appliedPlacement]: JSON.stringify(binding.spec?.placement) } },
    ),
    fit.length > 0
      ? { type: "Scheduled", status: "True", reason: "Success" }
      : { type: "Scheduled", status: "False", reason: "NoClusterFit", message: `No cluster fits: ${reasons}.` },
    world.now,
  );
}

/** Turns each binding's placement into clusters. */
export const schedule: Controller = (world) =>
  needing(
    [{ part: "scheduler" }],
    world
      .all(HUB, "ResourceBinding")
      .filter((binding) => isLive(binding) && binding.spec?.placement)
      .flatMap((binding) => update(HUB, binding, scheduled(world, binding))),
  );
