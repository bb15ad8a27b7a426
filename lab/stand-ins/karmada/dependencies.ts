import { DERIVED_PREFIX } from "@/core/objects/keys";
import { KINDS } from "@/core/objects/kinds";
import { nameHash } from "@/core/objects/works";
import { marked, withoutFinalizer } from "../edits";
import { isLive, labelOf, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, needing, remove, update } from "../writes";
import { bindingOf, bound } from "./binding";
import { CONTROLLERS } from "./clusters";
import { ANNOTATION, FINALIZER, LABEL } from "./keys";

const dependedBy = (namespace: string | undefined, name: string) => LABEL.dependedBy + nameHash(`${namespace}/${name}`);

/** Karmada propagates an import's dependencies whatever its policy says. */
const carriesDependencies = (binding: Resource | undefined) =>
  isLive(binding) && binding.spec?.resource?.kind === "ServiceImport";

function attach(world: World, binding: Resource) {
  const { namespace, name } = binding.metadata;
  const derived = DERIVED_PREFIX + binding.spec?.resource?.name;
  const dependencies = JSON.stringify([
    { apiVersion: "v1", kind: "Service", namespace, name: derived },
    {
      apiVersion: KINDS.EndpointSlice.apiVersion,
      kind: "EndpointSlice",
      namespace,
      labelSelector: { matchLabels: { [LABEL.serviceName]: derived } },
    },
  ]);
  const templates = [
    world.get(HUB, "Service", namespace, derived),
    ...world
      .all(HUB, "EndpointSlice")
      .filter((slice) => slice.metadata.namespace === namespace && labelOf(slice, LABEL.serviceName) === derived),
  ].filter(isLive);
  const marks = { annotations: { [ANNOTATION.dependencies]: dependencies }, finalizers: [FINALIZER.dependencies] };
  return [
    ...update(HUB, binding, marked(binding, marks)),
    ...templates.flatMap((template) => {
      const attached = bound(
        world,
        template,
        { labels: { [dependedBy(namespace, name)]: labelOf(binding, LABEL.bindingId) } },
        {
          conflictResolution: binding.spec?.conflictResolution,
          preserveResourcesOnDeletion: false,
          requiredBy: [{ namespace, name, clusters: binding.spec?.clusters }],
        },
      );
      return attached ? update(HUB, bindingOf(world, template), attached) : [];
    }),
  ];
}

function detach(world: World, binding: Resource) {
  const [parent] = binding.spec?.requiredBy ?? [];
  if (!parent || carriesDependencies(world.get(HUB, "ResourceBinding", parent.namespace, parent.name))) return [];
  if (!binding.spec?.placement) return remove(HUB, binding);
  const labels = { [dependedBy(parent.namespace, parent.name)]: undefined };
  return update(HUB, binding, marked({ ...binding, spec: { ...binding.spec, requiredBy: undefined } }, { labels }));
}

/** Binds an import's derived Service and slices to wherever the import goes. */
export const distributeDependencies: Controller = (world) =>
  needing(
    [CONTROLLERS, { part: "dependencies" }],
    world
      .all(HUB, "ResourceBinding")
      .flatMap((binding) =>
        carriesDependencies(binding)
          ? attach(world, binding)
          : [...update(HUB, binding, withoutFinalizer(binding, FINALIZER.dependencies)), ...detach(world, binding)],
      ),
  );
