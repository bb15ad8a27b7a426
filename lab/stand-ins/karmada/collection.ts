import { SLICE_MANAGER } from "@/core/objects/keys";
import { executionNamespace } from "@/core/objects/works";
import { isLive, labelOf, type Resource } from "../resource";
import type { Need } from "../switches";
import { HUB, keyOf, type World } from "../world";
import { type Controller, ensure, holding, needing } from "../writes";
import { clusterNames, isReady, processFor } from "./clusters";
import { collectedWorks, collectionMarks, giveUp, isWorkOf, type Mechanism } from "./collected";
import { LABEL } from "./keys";
import { clusterOf, conventionalName, manifestIn, workFor, worksHolding } from "./work";

const KARMADA_MANAGERS: (string | undefined)[] = [SLICE_MANAGER.dispatch, SLICE_MANAGER.import];

const collectionNeeds = (world: World, cluster: string): Need[] => [
  processFor(world, cluster),
  { part: "collection", cluster },
];

export const mcsCollectionNeeds = (world: World, cluster: string): Need[] => [
  ...collectionNeeds(world, cluster),
  { part: "gate", cluster },
];

/** Collects every slice of the Service, whoever wrote it, except Karmada's own copies. */
function collect(world: World, mechanism: Mechanism, cluster: string, { metadata: service }: Resource) {
  return world
    .all(cluster, "EndpointSlice")
    .filter(
      (slice) =>
        slice.metadata.namespace === service.namespace &&
        labelOf(slice, LABEL.serviceName) === service.name &&
        !KARMADA_MANAGERS.includes(labelOf(slice, LABEL.sliceManager)),
    )
    .flatMap((slice) => {
      const current = world.get(HUB, "Work", executionNamespace(cluster), conventionalName(slice));
      const marks = collectionMarks(mechanism, service, current);
      return ensure(world, HUB, workFor(cluster, slice, { ...marks, spec: { suspendDispatching: true } }));
    });
}

/**
 * Karmada deletes a slice's Work only on the slice's delete event. If it misses that event, the Work stays for good.
 */
export const collectForMultiClusterServices: Controller = (world) => [
  ...worksHolding(world, "MultiClusterService").flatMap((providerWork) => {
    const [cluster, mcs] = [clusterOf(providerWork), manifestIn(providerWork)];
    const writes = mcs && isLive(providerWork) ? collect(world, "MultiClusterService", cluster, mcs) : [];
    return needing(mcsCollectionNeeds(world, cluster), holding(keyOf(HUB, providerWork), writes));
  }),
  ...collectedWorks(world, "MultiClusterService").flatMap((work) => {
    const [cluster, slice] = [clusterOf(work), manifestIn(work)];
    return slice && world.seenDeleted.has(keyOf(cluster, slice))
      ? needing(mcsCollectionNeeds(world, cluster), giveUp("MultiClusterService", work))
      : [];
  }),
];

/** For an export, Karmada does remove the Work of a slice whose delete event it missed. */
export const collectForExports: Controller = (world) =>
  clusterNames(world)
    .filter((cluster) => isReady(world, cluster))
    .flatMap((cluster) => {
      const exports = world.all(cluster, "ServiceExport");
      const unwanted = collectedWorks(world, "ServiceExport").filter((work) => {
        const slice = manifestIn(work);
        const wanted =
          slice && world.find(cluster, slice) && exports.some((each) => isWorkOf("ServiceExport", each, work));
        return clusterOf(work) === cluster && !wanted;
      });
      return needing(collectionNeeds(world, cluster), [
        ...exports.flatMap((each) => collect(world, "ServiceExport", cluster, each)),
        ...unwanted.flatMap((work) => giveUp("ServiceExport", work)),
      ]);
    });
