import { nameHash } from "@/core/objects/works";
import { canonicalJson } from "@/core/util/collections";
import { isSame } from "../edits";
import { conditionIn, isLive, isOwnedBy, labelOf, ownedBy, type Resource } from "../resource";
import { keyOf, type World } from "../world";
import { type Controller, holding, needing, remove, update, updateStatus } from "../writes";

const TEMPLATE_HASH = "pod-template-hash";

const isReady = (pod: Resource) => conditionIn(pod, "Ready")?.status === "True";

const hashOf = (workload: Resource) => nameHash(canonicalJson(workload.spec?.template));

/**
 * The workload owns the Pod directly, with no ReplicaSet in between. A Pod without an ordinal gets its name from the
 * apiserver.
 */
function podOf(workload: Resource, ordinal?: number): Resource {
  const { namespace, name } = workload.metadata;
  const { metadata, spec } = workload.spec?.template ?? {};
  const hash = hashOf(workload);
  const stable = ordinal === undefined ? undefined : `${name}-${ordinal}`;
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      namespace,
      name: stable ?? "",
      generateName: stable ? undefined : `${name}-${hash}-`,
      labels: {
        ...metadata?.labels,
        [TEMPLATE_HASH]: hash,
        ...(stable && { "statefulset.kubernetes.io/pod-name": stable }),
      },
      annotations: metadata?.annotations,
      ownerReferences: ownedBy(workload),
    },
    spec: { ...spec },
  };
}

/** Pods of an older template stay until all the new ones are ready, unless they serve nothing anyway. */
function rollOut(cluster: string, workload: Resource, pods: Resource[], replicas: number) {
  const hash = hashOf(workload);
  const current = pods
    .filter((pod) => labelOf(pod, TEMPLATE_HASH) === hash)
    .sort((a, b) => Number(isReady(b)) - Number(isReady(a)));
  if (current.length < replicas) return update(cluster, undefined, podOf(workload));
  const old = pods.filter((pod) => !current.includes(pod) && (current.every(isReady) || !isReady(pod)));
  return [...current.slice(replicas), ...old].flatMap((pod) => remove(cluster, pod));
}

function keepOrdinals(world: World, cluster: string, workload: Resource, pods: Resource[], replicas: number) {
  const wanted = Array.from({ length: replicas }, (_, ordinal) => podOf(workload, ordinal));
  const absent = wanted.find((pod) => !world.find(cluster, pod));
  if (absent) return update(cluster, undefined, absent);
  const hash = hashOf(workload);
  return pods
    .filter(
      (pod) =>
        labelOf(pod, TEMPLATE_HASH) !== hash || !wanted.some(({ metadata }) => metadata.name === pod.metadata.name),
    )
    .flatMap((pod) => remove(cluster, pod));
}

function follow(world: World, cluster: string, workload: Resource) {
  const pods = world.all(cluster, "Pod").filter((pod) => isLive(pod) && isOwnedBy(pod, workload));
  const replicas = workload.spec?.replicas ?? 1;
  const changes =
    workload.kind === "StatefulSet"
      ? keepOrdinals(world, cluster, workload, pods, replicas)
      : rollOut(cluster, workload, pods, replicas);
  // One Pod at a time, so that each is counted before the next is decided on.
  if (changes.length > 0) return holding(keyOf(cluster, workload), changes);
  const ready = pods.filter(isReady).length || undefined;
  const counted = (status: Resource["status"]) => [status?.replicas || undefined, status?.readyReplicas];
  const status = { replicas: pods.length, readyReplicas: ready, availableReplicas: ready };
  return isSame(counted(workload.status), counted(status))
    ? []
    : updateStatus(cluster, workload, { ...workload, status });
}

/** Keeps the Pods of each member's Deployments and StatefulSets. */
export const keepPods: Controller = (world) =>
  world.members.flatMap((cluster) =>
    needing(
      [{ part: "pods", cluster }],
      [...world.all(cluster, "Deployment"), ...world.all(cluster, "StatefulSet")]
        .filter(isLive)
        .flatMap((workload) => follow(world, cluster, workload)),
    ),
  );
