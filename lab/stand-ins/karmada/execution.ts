import { isSame, marked, withCondition, withoutFinalizer, withStatus } from "../edits";
import { annotationOf, isDeleting, labelOf, type Resource } from "../resource";
import type { Need } from "../switches";
import { HUB, keyOf, type World } from "../world";
import { type Controller, holding, needing, remove, update, type Write } from "../writes";
import { isReady, processFor } from "./clusters";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";
import { clusterOf, conventionalName, manifestIn } from "./work";

export const executionNeeds = (world: World, cluster: string): Need[] => [
  processFor(world, cluster),
  { part: "execution", cluster },
];

/** A value that changes with an object's spec, but not with its status if the kind keeps the two apart. */
export const revisionOf = ({ metadata }: Resource) =>
  `${metadata.uid} ${metadata.generation ?? metadata.resourceVersion}`;

const isManaged = (object: Resource) => labelOf(object, LABEL.karmadaManaged) === "true";

/**
 * The manifest, plus the fields that the member has set on its object: a cluster IP, labels, an autoscaler's replicas.
 */
function retaining(manifest: Resource, current: Resource | undefined): Resource {
  if (!current) return manifest;
  const dropped = (list: string) =>
    Object.fromEntries((annotationOf(current, list)?.split(",") ?? []).map((key) => [key, undefined]));
  const own = marked(current, {
    labels: dropped(ANNOTATION.managedLabels),
    annotations: dropped(ANNOTATION.managedAnnotations),
  });
  const { clusterIP, replicas } = current.spec ?? {};
  const spec = manifest.spec && {
    ...manifest.spec,
    ...(clusterIP && { clusterIP }),
    ...(labelOf(manifest, LABEL.retainReplicas) === "true" && { replicas }),
  };
  return { ...manifest, spec, metadata: marked(own, manifest.metadata).metadata };
}

function reflected({ kind, spec, status }: Resource) {
  if (kind === "Pod") return [{ status }];
  if (spec?.replicas === undefined) return [{ health: "Healthy" }];
  return [{ health: (status?.readyReplicas ?? 0) === spec.replicas ? "Healthy" : "Unhealthy", status }];
}

function apply(world: World, work: Resource, manifest: Resource): Write[] {
  const cluster = clusterOf(work);
  const current = world.find(cluster, manifest);
  const report = (refusal: string | undefined) => {
    const outcome = refusal
      ? { status: "False", reason: "AppliedFailed", message: refusal }
      : { status: "True", reason: "AppliedSuccessful" };
    const applied = withCondition(work, { type: "Applied", ...outcome }, world.now);
    return update(
      HUB,
      work,
      current && !refusal ? withStatus(applied, { manifestStatuses: reflected(current) }) : applied,
    );
  };
  if (current && !isManaged(current) && annotationOf(manifest, ANNOTATION.conflictResolution) !== "overwrite")
    return report(`The ${manifest.kind} ${manifest.metadata.name} already exists in ${cluster}, and is not Karmada's.`);

  const object = retaining(manifest, current);
  const write: Write = { cluster, verb: "put", object, needs: [], holds: keyOf(HUB, work), applies: work };
  const attempt = world.attempts.get(work.metadata.uid);
  if (!attempt || !isSame(attempt.manifest, manifest)) return [write];
  // Karmada finds the Work of a deleted object by its name alone.
  const drifted = current
    ? revisionOf(current) !== attempt.revision
    : work.metadata.name === conventionalName(manifest);
  return [...report(attempt.refusal), ...(attempt.refusal || drifted ? [write] : [])];
}

function execute(world: World, work: Resource, manifest: Resource): Write[] {
  const cluster = clusterOf(work);
  if (isDeleting(work)) {
    if (!work.metadata.finalizers?.includes(FINALIZER.execution) || !isReady(world, cluster)) return [];
    const current = world.find(cluster, manifest);
    const removal = current && isManaged(current) ? holding(keyOf(HUB, work), remove(cluster, current)) : [];
    return removal.length > 0 ? removal : update(HUB, work, withoutFinalizer(work, FINALIZER.execution));
  }
  const suspended = work.spec?.suspendDispatching;
  const dispatching = {
    type: "Dispatching",
    status: suspended ? "False" : "True",
    reason: suspended ? "SuspendDispatching" : "Dispatching",
  };
  const noting = update(HUB, work, withCondition(work, dispatching, world.now));
  return noting.length > 0 || suspended || !isReady(world, cluster) ? noting : apply(world, work, manifest);
}

/** Applies each Work in its member, Fairlead's too, and removes its object with it. */
export const executeWorks: Controller = (world) =>
  world.all(HUB, "Work").flatMap((work) => {
    const manifest = manifestIn(work);
    return manifest ? needing(executionNeeds(world, clusterOf(work)), execute(world, work, manifest)) : [];
  });
