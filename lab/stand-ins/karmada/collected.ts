import type { ServiceName } from "@/core/objects/meta";
import { marked } from "../edits";
import { annotationOf, labelOf, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { remove, update } from "../writes";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";
import { worksHolding } from "./work";

const MECHANISMS = {
  MultiClusterService: { name: LABEL.mcsName, namespace: LABEL.mcsNamespace, finalizer: FINALIZER.dispatch },
  ServiceExport: { name: LABEL.exportName, namespace: LABEL.exportNamespace, finalizer: FINALIZER.imported },
};

/** The kind of object for which a slice is collected. If both kinds want a slice, they share one Work. */
export type Mechanism = keyof typeof MECHANISMS;

export const serviceLabels = (mechanism: Mechanism, service: Partial<ServiceName>) => ({
  [MECHANISMS[mechanism].name]: service.name,
  [MECHANISMS[mechanism].namespace]: service.namespace,
});

export const serviceOfWork = (mechanism: Mechanism, work: Resource) => ({
  name: labelOf(work, MECHANISMS[mechanism].name),
  namespace: labelOf(work, MECHANISMS[mechanism].namespace),
});

export function isWorkOf(mechanism: Mechanism, { metadata }: Resource, work: Resource): boolean {
  const { name, namespace } = serviceOfWork(mechanism, work);
  return name === metadata.name && namespace === metadata.namespace;
}

const othersOf = (mechanism: Mechanism, work: Resource | undefined) =>
  (labelOf(work, LABEL.collectedFor)?.split(".") ?? []).filter((each) => each !== mechanism);

export const collectionMarks = (mechanism: Mechanism, service: Partial<ServiceName>, current?: Resource) => ({
  labels: {
    ...serviceLabels(mechanism, service),
    [LABEL.collectedFor]: [...othersOf(mechanism, current), mechanism].sort().join("."),
  },
  finalizers: [MECHANISMS[mechanism].finalizer],
});

export const isDispatched = (work: Resource) => annotationOf(work, ANNOTATION.provisionCluster) !== undefined;

export const collectedWorks = (world: World, mechanism: Mechanism) =>
  worksHolding(world, "EndpointSlice").filter((work) => !isDispatched(work) && serviceOfWork(mechanism, work).name);

/** Deletes a collected Work, unless the other mechanism still wants it. */
export function giveUp(mechanism: Mechanism, work: Resource) {
  const others = othersOf(mechanism, work).join(".");
  const labels = { ...serviceLabels(mechanism, {}), [LABEL.collectedFor]: others };
  return others ? update(HUB, work, marked(work, { labels })) : remove(HUB, work);
}

/** The collected Works that a mechanism no longer wants, and that still have its finalizer. */
export const abandonedWorks = (world: World, mechanism: Mechanism) =>
  worksHolding(world, "EndpointSlice").filter(
    (work) =>
      work.metadata.finalizers?.includes(MECHANISMS[mechanism].finalizer) &&
      (work.metadata.deletionTimestamp || !serviceOfWork(mechanism, work).name),
  );
