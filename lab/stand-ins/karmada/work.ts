import { EXECUTION_PREFIX } from "@/core/objects/keys";
import { KINDS } from "@/core/objects/kinds";
import { executionNamespace, nameHash, workName } from "@/core/objects/works";
import { sortedUnique } from "@/core/util/collections";
import { type Marks, marked } from "../edits";
import { labelOf, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { ANNOTATION, LABEL } from "./keys";

export const manifestIn = (work: Resource) => work.spec?.workload?.manifests[0];

export const clusterOf = (work: Resource) => (work.metadata.namespace ?? "").slice(EXECUTION_PREFIX.length);

export const worksHolding = (world: World, kind: Resource["kind"]) =>
  world.all(HUB, "Work").filter((work) => manifestIn(work)?.kind === kind);

/** The name under which Karmada looks for the Work of an object. */
export const conventionalName = ({ kind, metadata: { namespace, name } }: Resource) =>
  namespace ? workName(kind, namespace, name) : `${name}-${nameHash(`${name}-${kind}`.toLowerCase())}`;

/** Karmada's webhook labels a new policy or MultiClusterService with an ID. The lab has none, so the UID serves. */
export const permanentId = (object: Resource, label: string) => labelOf(object, label) ?? object.metadata.uid ?? "";

/** The object without the fields that its own apiserver set. */
function portable({ status: _, metadata, ...object }: Resource): Resource {
  const { name, namespace, generateName, labels, annotations } = metadata;
  const allocated = object.kind === "Service" && object.spec?.clusterIP !== "None";
  return {
    ...object,
    metadata: { name, namespace, generateName, labels, annotations },
    spec: allocated ? { ...object.spec, clusterIP: undefined, clusterIPs: undefined } : object.spec,
  };
}

/** Lists the keys that Karmada manages, so that it can later tell them from a member's own. */
function withManagedKeys(manifest: Resource): Resource {
  const { labels = {}, annotations = {} } = manifest.metadata;
  const keys = [...Object.keys(annotations), ANNOTATION.managedAnnotations, ANNOTATION.managedLabels];
  return marked(manifest, {
    annotations: {
      [ANNOTATION.managedLabels]: Object.keys(labels).sort().join(),
      [ANNOTATION.managedAnnotations]: sortedUnique(keys).join(),
    },
  });
}

interface WorkOptions extends Marks {
  name?: string;
  spec?: Resource["spec"];
}

/** The Work that holds an object for a cluster, as Karmada's webhook leaves it. */
export function workFor(cluster: string, object: Resource, options: WorkOptions): Resource {
  const { name = conventionalName(object), spec } = options;
  const namespace = executionNamespace(cluster);
  const id = { [LABEL.workId]: nameHash(`${namespace}/${name}`) };
  const manifest = marked(portable(object), {
    labels: { ...id, [LABEL.karmadaManaged]: "true" },
    annotations: {
      [ANNOTATION.templateUid]: object.metadata.uid ?? "",
      [ANNOTATION.workName]: name,
      [ANNOTATION.workNamespace]: namespace,
    },
  });
  return marked(
    {
      apiVersion: KINDS.Work.apiVersion,
      kind: "Work",
      metadata: { name, namespace, labels: id },
      spec: { ...spec, workload: { manifests: [withManagedKeys(manifest)] } },
    },
    options,
  );
}
