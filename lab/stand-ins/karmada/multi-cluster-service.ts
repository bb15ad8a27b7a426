import { sortedUnique } from "@/core/util/collections";
import { marked, withCondition, withoutFinalizer } from "../edits";
import { isDeleting, isLive, type Resource, referenceTo } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, ensure, needing, remove, update, updateStatus } from "../writes";
import { bindingOf, bound } from "./binding";
import { CONTROLLERS, isReady, namedOrAll } from "./clusters";
import { collectedWorks, giveUp, isWorkOf, serviceLabels } from "./collected";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";
import { claimOf } from "./policies";
import { clusterOf, permanentId, workFor, worksHolding } from "./work";

const KIND = "MultiClusterService";

const serviceOf = (world: World, { metadata }: Resource) =>
  world.get(HUB, "Service", metadata.namespace, metadata.name);

const idLabel = (mcs: Resource) => ({ [LABEL.mcsId]: permanentId(mcs, LABEL.mcsId) });

/** The suspended Work by which a provider learns that its slices are wanted. */
const providerWork = (mcs: Resource, provider: string) =>
  workFor(provider, marked(mcs, { labels: idLabel(mcs) }), {
    labels: { ...idLabel(mcs), ...serviceLabels(KIND, mcs.metadata) },
    spec: { suspendDispatching: true },
  });

/**
 * Removes every provider but these. It deletes a provider's Work before the collected slices, so that the provider does
 * not collect them again.
 */
function keepOnly(world: World, mcs: Resource, providers: string[]) {
  const isLeaving = (work: Resource) => isWorkOf(KIND, mcs, work) && !providers.includes(clusterOf(work));
  const providerWorks = worksHolding(world, KIND).filter(isLeaving);
  return providerWorks.length > 0
    ? providerWorks.flatMap((work) => remove(HUB, work))
    : collectedWorks(world, KIND)
        .filter(isLeaving)
        .flatMap((work) => giveUp(KIND, work));
}

/** Takes the Service over from any policy, and binds it to the providers and the consumers. */
function bindService(world: World, mcs: Resource, service: Resource, clusterNames: string[]) {
  const annotations = { [ANNOTATION.mcsName]: mcs.metadata.name, [ANNOTATION.mcsNamespace]: mcs.metadata.namespace };
  const claimed = marked(marked(service, claimOf()), {
    labels: { ...idLabel(mcs), [LABEL.claimedBy]: KIND },
    annotations,
  });
  const claiming = update(HUB, service, claimed);
  if (claiming.length > 0) return claiming;
  const binding = bound(
    world,
    service,
    { labels: { ...idLabel(mcs), [LABEL.bindingManager]: KIND }, annotations },
    { placement: { clusterAffinity: { clusterNames } }, conflictResolution: "Overwrite" },
  );
  if (!binding) return [];
  const metadata = { ...binding.metadata, ownerReferences: [referenceTo(service)] };
  return update(HUB, bindingOf(world, service), { ...binding, metadata });
}

/** Removes only the labels and annotations. The binding stays, and so do the Services in the members. */
function releaseService(world: World, service: Resource) {
  const binding = bindingOf(world, service);
  const unbound = {
    labels: { [LABEL.mcsId]: undefined, [LABEL.bindingManager]: undefined },
    annotations: { [ANNOTATION.mcsName]: undefined, [ANNOTATION.mcsNamespace]: undefined },
  };
  return [
    ...update(HUB, service, marked(service, { labels: { [LABEL.mcsId]: undefined, [LABEL.claimedBy]: undefined } })),
    ...(binding ? update(HUB, binding, marked(binding, unbound)) : []),
  ];
}

function follow(world: World, mcs: Resource) {
  const service = serviceOf(world, mcs);
  if (isDeleting(mcs)) {
    const left = [...(service ? releaseService(world, service) : []), ...keepOnly(world, mcs, [])];
    return left.length > 0 ? left : update(HUB, mcs, withoutFinalizer(mcs, FINALIZER.mcs));
  }
  const accepting = update(HUB, mcs, marked(mcs, { finalizers: [FINALIZER.mcs] }));
  if (accepting.length > 0) return accepting;
  const providers = namedOrAll(world, mcs.spec?.providerClusters);
  const clusters = sortedUnique([...providers, ...namedOrAll(world, mcs.spec?.consumerClusters)]);
  const outcome = service
    ? { status: "True", reason: "ServiceAppliedSucceed" }
    : { status: "False", reason: "ServiceAppliedFailed", message: `There is no Service ${mcs.metadata.name}.` };
  return [
    ...providers.filter((each) => isReady(world, each)).flatMap((each) => ensure(world, HUB, providerWork(mcs, each))),
    ...keepOnly(world, mcs, providers),
    ...(isLive(service) ? bindService(world, mcs, service, clusters) : []),
    ...updateStatus(HUB, mcs, withCondition(mcs, { type: "ServiceApplied", ...outcome }, world.now)),
  ];
}

/**
 * Accepts each CrossCluster service, tells its providers and binds its Service. One of type LoadBalancer is ignored.
 */
export const followMultiClusterServices: Controller = (world) =>
  needing(
    [CONTROLLERS, { part: "gate" }],
    world
      .all(HUB, KIND)
      .filter(({ spec }) => spec?.types?.includes("CrossCluster"))
      .flatMap((mcs) => follow(world, mcs)),
  );
