import { uniqBy } from "es-toolkit";
import { KINDS } from "@/core/objects/kinds";
import { nameHash } from "@/core/objects/works";
import { type Marks, marked } from "../edits";
import { ownedBy, type Resource, referenceTo } from "../resource";
import { HUB, type World } from "../world";
import { FINALIZER, LABEL } from "./keys";

const bindingName = ({ kind, metadata }: Resource) => `${metadata.name}-${kind.toLowerCase()}`;

export const bindingOf = (world: World, template: Resource) =>
  world.get(HUB, "ResourceBinding", template.metadata.namespace, bindingName(template));

export function templateOf(world: World, { spec: { resource } = {} }: Resource): Resource | undefined {
  const template = resource && world.get(HUB, resource.kind, resource.namespace, resource.name);
  return template?.metadata.uid === resource?.uid ? template : undefined;
}

/** Where a binding sends its object, by its own placement or as another's dependency. */
export const targetsOf = ({ spec: { clusters = [], requiredBy = [] } = {} }: Resource) =>
  uniqBy([...clusters, ...requiredBy.flatMap((each) => each.clusters ?? [])], ({ name }) => name);

/**
 * The resource template's binding with these changes. It is undefined while the binding of an earlier template with the
 * same name still exists.
 */
export function bound(world: World, template: Resource, marks: Marks, spec: Resource["spec"]): Resource | undefined {
  const current = bindingOf(world, template);
  if (current && (current.metadata.deletionTimestamp || !templateOf(world, current))) return undefined;
  const { namespace, uid = "" } = template.metadata;
  const base: Resource = current ?? {
    apiVersion: KINDS.ResourceBinding.apiVersion,
    kind: "ResourceBinding",
    metadata: {
      namespace,
      name: bindingName(template),
      labels: { [LABEL.bindingId]: nameHash(uid) },
      finalizers: [FINALIZER.binding],
      ownerReferences: ownedBy(template),
    },
  };
  return marked({ ...base, spec: { ...base.spec, ...spec, resource: { ...referenceTo(template), namespace } } }, marks);
}
