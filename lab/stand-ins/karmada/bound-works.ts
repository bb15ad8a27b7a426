import { sortBy } from "es-toolkit";
import { groupBy } from "@/core/util/collections";
import { marked, withCondition, withoutFinalizer, withStatus } from "../edits";
import { annotationOf, conditionIn, isDeleting, isLive, labelOf, type Resource, type Target } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, ensure, needing, remove, update } from "../writes";
import { targetsOf, templateOf } from "./binding";
import { CONTROLLERS } from "./clusters";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";
import { clusterOf, workFor } from "./work";

function boundWork(binding: Resource, template: Resource, { name: cluster, replicas }: Target): Resource {
  const { conflictResolution = "Abort", suspension } = binding.spec ?? {};
  const labels = { [LABEL.bindingId]: labelOf(binding, LABEL.bindingId) };
  const annotations = {
    [ANNOTATION.bindingName]: binding.metadata.name,
    [ANNOTATION.bindingNamespace]: binding.metadata.namespace,
    [ANNOTATION.conflictResolution]:
      annotationOf(template, ANNOTATION.conflictResolution) ?? conflictResolution.toLowerCase(),
  };
  const manifest = marked(replicas === undefined ? template : { ...template, spec: { ...template.spec, replicas } }, {
    labels,
    annotations: { ...annotations, [ANNOTATION.templateGeneration]: template.metadata.generation?.toString() },
  });
  const suspended = suspension?.dispatching || suspension?.dispatchingOnClusters?.clusterNames?.includes(cluster);
  return workFor(cluster, manifest, {
    labels,
    annotations,
    finalizers: [FINALIZER.execution],
    spec: { preserveResourcesOnDeletion: false, suspendDispatching: Boolean(suspended) },
  });
}

function withWorksStatus(binding: Resource, works: Resource[], now: string): Resource {
  const aggregatedStatus = sortBy(works, [clusterOf]).map((work) => {
    const condition = conditionIn(work, "Applied");
    const { health = "Unknown", status } = work.status?.manifestStatuses?.[0] ?? {};
    const applied = condition?.status === "True" || undefined;
    return {
      clusterName: clusterOf(work),
      applied,
      appliedMessage: applied ? undefined : condition?.message,
      health,
      status,
    };
  });
  const complete = aggregatedStatus.filter(({ applied }) => applied).length === targetsOf(binding).length;
  return withCondition(
    withStatus(binding, { aggregatedStatus }),
    complete
      ? { type: "FullyApplied", status: "True", reason: "FullyAppliedSuccess" }
      : { type: "FullyApplied", status: "False", reason: "FullyAppliedFailed" },
    now,
  );
}

function follow(world: World, binding: Resource, works: Resource[]) {
  if (isDeleting(binding)) return update(HUB, binding, withoutFinalizer(binding, FINALIZER.binding));
  const template = templateOf(world, binding);
  if (!template) return [];
  const targets = targetsOf(binding);
  const isWanted = (work: Resource) => targets.some(({ name }) => name === clusterOf(work));
  return [
    ...works.filter((work) => !isWanted(work)).flatMap((work) => remove(HUB, work)),
    ...targets.flatMap((target) => ensure(world, HUB, boundWork(binding, template, target))),
    ...(targets.length + works.length > 0 || binding.status?.aggregatedStatus
      ? update(HUB, binding, withWorksStatus(binding, works.filter(isWanted), world.now))
      : []),
  ];
}

/** Gives each binding a Work in each of its clusters, and gathers their status. */
export const writeBoundWorks: Controller = (world) => {
  const idOf = (object: Resource) => labelOf(object, LABEL.bindingId);
  const bindings = world.all(HUB, "ResourceBinding");
  const works = world.all(HUB, "Work").filter(idOf);
  const byBinding = groupBy(works, idOf);
  const living = new Set(bindings.filter(isLive).map(idOf));
  return needing(
    [CONTROLLERS],
    [
      ...works.filter((work) => !living.has(idOf(work))).flatMap((work) => remove(HUB, work)),
      ...bindings.flatMap((binding) => follow(world, binding, byBinding.get(idOf(binding)) ?? [])),
    ],
  );
};
