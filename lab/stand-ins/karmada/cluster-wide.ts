import { isLive, isOwnedBy, ownedBy, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, ensure, needing, remove } from "../writes";
import { CONTROLLERS, clusterNames, hasAffinity } from "./clusters";
import { FINALIZER } from "./keys";
import { policyFor } from "./policies";
import { clusterOf, workFor } from "./work";

const RESERVED_NAMESPACE = /^(default$|kube-|karmada-)/;

function send(world: World, object: Resource, clusters: string[]) {
  return clusters.flatMap((cluster) => {
    const work = workFor(cluster, object, { finalizers: [FINALIZER.execution] });
    return ensure(world, HUB, { ...work, metadata: { ...work.metadata, ownerReferences: ownedBy(object) } });
  });
}

/** Karmada propagates every namespace to every member, without a policy. */
export const propagateNamespaces: Controller = (world) =>
  needing(
    [CONTROLLERS],
    world
      .all(HUB, "Namespace")
      .filter((namespace) => isLive(namespace) && !RESERVED_NAMESPACE.test(namespace.metadata.name))
      .flatMap((namespace) => send(world, namespace, clusterNames(world))),
  );

/** Karmada has a ClusterResourceBinding in between. Fairlead reads none, so the lab goes straight to the Works. */
export const propagateCrds: Controller = (world) =>
  needing(
    [CONTROLLERS, { part: "scheduler" }],
    world.all(HUB, "CustomResourceDefinition").flatMap((crd) => {
      const policy = policyFor(world, crd);
      if (!policy) return [];
      const clusters = world
        .all(HUB, "Cluster")
        .filter((cluster) => hasAffinity(cluster, policy.spec?.placement?.clusterAffinity))
        .map(({ metadata }) => metadata.name);
      const unwanted = world
        .all(HUB, "Work")
        .filter((work) => isOwnedBy(work, crd) && !clusters.includes(clusterOf(work)));
      return [...send(world, crd, clusters), ...unwanted.flatMap((work) => remove(HUB, work))];
    }),
  );
