import { uniqBy } from "es-toolkit";
import { SLICE_MANAGER } from "@/core/objects/keys";
import { withCondition, withoutFinalizer } from "../edits";
import { annotationOf, isLive, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, ensure, needing, remove, update, updateStatus, type Write } from "../writes";
import { CONTROLLERS, isReady, namedOrAll } from "./clusters";
import { abandonedWorks, collectedWorks, isDispatched, isWorkOf, serviceLabels } from "./collected";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";
import { clusterOf, manifestIn, workFor, worksHolding } from "./work";

const KIND = "MultiClusterService";
const DISPATCHED = { type: "EndpointSliceDispatched", status: "True", reason: "EndpointSliceDispatchedSucceed" };

const towards = (cluster: string | undefined, writes: Write[]) => needing([{ part: "dispatch", cluster }], writes);

/**
 * A dispatched Work is named after the collected Work, and not after the copy that it holds. That is why Karmada does
 * not restore a deleted copy.
 */
function dispatchWork(mcs: Resource, collected: Resource, slice: Resource, consumer: string): Resource {
  const provider = clusterOf(collected);
  const annotations = { [ANNOTATION.provisionCluster]: provider };
  const labels = { [LABEL.serviceName]: mcs.metadata.name, [LABEL.sliceManager]: SLICE_MANAGER.dispatch };
  const copy = {
    ...slice,
    metadata: { ...slice.metadata, name: `${provider}-${slice.metadata.name}`, labels, annotations },
  };
  return workFor(consumer, copy, {
    name: collected.metadata.name,
    labels: serviceLabels(KIND, mcs.metadata),
    annotations,
    finalizers: [FINALIZER.execution],
  });
}

function dispatchTo(world: World, mcs: Resource, collected: Resource[], consumer: string) {
  // Two providers' slices of one name share a Work, and the later write wins.
  const latestFirst = collected
    .filter((work) => clusterOf(work) !== consumer)
    .sort((a, b) => Number(b.metadata.resourceVersion) - Number(a.metadata.resourceVersion));
  return uniqBy(latestFirst, ({ metadata }) => metadata.name).flatMap((source) => {
    const slice = manifestIn(source);
    const work = slice && dispatchWork(mcs, source, slice, consumer);
    const current = work && world.find(HUB, work);
    return work && (!current || isDispatched(current)) ? towards(consumer, ensure(world, HUB, work)) : [];
  });
}

/** Sends each collected slice to the other consumers. Karmada does not check that its provider is still ready. */
export const dispatchSlices: Controller = (world) => {
  const collected = collectedWorks(world, KIND).filter(isLive);
  const dispatched = worksHolding(world, "EndpointSlice").filter(isDispatched);
  const withdraw = (work: Resource) => towards(clusterOf(work), remove(HUB, work));
  const hasSource = (work: Resource) =>
    collected.some(
      (source) =>
        source.metadata.name === work.metadata.name &&
        clusterOf(source) === annotationOf(work, ANNOTATION.provisionCluster),
    );
  const following = world.all(HUB, KIND).flatMap((mcs) => {
    const consumers = namedOrAll(world, mcs.spec?.consumerClusters);
    const sources = collected.filter((work) => isWorkOf(KIND, mcs, work));
    if (sources.length === 0) return [];
    return [
      ...dispatched
        .filter((work) => isWorkOf(KIND, mcs, work) && !consumers.includes(clusterOf(work)))
        .flatMap(withdraw),
      ...consumers.filter((each) => isReady(world, each)).flatMap((each) => dispatchTo(world, mcs, sources, each)),
      ...towards(undefined, updateStatus(HUB, mcs, withCondition(mcs, DISPATCHED, world.now))),
    ];
  });
  const released = abandonedWorks(world, KIND).flatMap((work) =>
    update(HUB, work, withoutFinalizer(work, FINALIZER.dispatch)),
  );
  return needing(
    [CONTROLLERS, { part: "gate" }],
    [...dispatched.filter((work) => !hasSource(work)).flatMap(withdraw), ...following, ...towards(undefined, released)],
  );
};
