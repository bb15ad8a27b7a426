import { maxBy } from "es-toolkit";
import { z } from "zod";
import type { ManifestDocument } from "../manifests/documents";
import { kindOf, nameOf, parseManifest, withoutNulls } from "../manifests/objects";
import { type FleetObject, KINDS, type Kind } from "../objects/kinds";
import { type PodTemplate, podTemplate } from "../objects/kubernetes";
import { groupBy } from "../util/collections";

export interface ManifestFile {
  file: string;
  documents: ManifestDocument[];
  strayLines: number[];
}

export type Source = ManifestDocument & { file: string };

/** An object in the files, or, without a source, one of the control plane. */
export interface Manifest<T = FleetObject> {
  kind: string;
  /** Empty for a kind that has none. */
  namespace: string;
  name: string;
  /** Undefined where it is not valid, or of a kind that Fairlead does not read. */
  object?: T;
  /** The Pods that it runs, if it is a workload of any kind. */
  pods?: PodTemplate;
  source?: Source;
}

export type Located = Manifest & { source: Source };

/** Other kinds could not change the outcome, or are Karmada's to write. */
const READ: Kind[] = [
  "MultiClusterService",
  "ServiceExport",
  "ServiceImport",
  "PropagationPolicy",
  "ClusterPropagationPolicy",
  "Service",
  "Namespace",
  "Deployment",
  "StatefulSet",
];

const isHelmHook = z.object({ metadata: z.object({ annotations: z.object({ "helm.sh/hook": z.string() }) }) });
const runsPods = z.object({ spec: z.object({ template: podTemplate }) });

/** Any kind with a Pod template counts, such as a DaemonSet or Argo's Rollout, unless it only runs to an end. */
function podsOf({ raw }: ManifestDocument): PodTemplate | undefined {
  // The test Pod of a chart often has the labels of its application, and would hide a fault in those.
  if (raw.kind === "Job" || isHelmHook.safeParse(raw).success) return undefined;
  if (raw.kind === "Pod") return podTemplate.safeParse(withoutNulls(raw)).data;
  const hasTemplate = typeof raw.spec === "object" && raw.spec !== null && "template" in raw.spec;
  const template = hasTemplate ? runsPods.safeParse(withoutNulls(raw)).data?.spec.template : undefined;
  return template?.spec.containers.length || kindOf({ raw }) ? template : undefined;
}

/**
 * The objects that a check reads. Those with no namespace are taken to be in `given`, or else in the one that most
 * of the others name, as a chart often sets it on some of its objects alone.
 */
export function manifestsIn(files: ManifestFile[], given: string | undefined) {
  const read = files.flatMap(({ file, documents }) =>
    documents.flatMap((document) => {
      const kind = READ.find((each) => each === kindOf(document));
      const pods = podsOf(document);
      return kind || pods ? { kind, pods, source: { ...document, file }, ...nameOf(document) } : [];
    }),
  );
  const isNamespaced = (kind: Kind | undefined) => !kind || KINDS[kind].namespaced;
  const named = read.flatMap(({ kind, namespace }) => (kind && isNamespaced(kind) && namespace) || []);
  const commonest = maxBy([...groupBy(named, String).values()], ({ length }) => length)?.[0];
  const assumed = given ?? commonest ?? "default";
  const manifests = read.map(({ kind, pods, source, name, namespace = assumed }): Located => {
    const object = kind && parseManifest(kind, source).object;
    const place = isNamespaced(kind) ? namespace : undefined;
    if (object) object.metadata.namespace = place;
    // A namesake from another API group, such as Knative's Service, must not pass for one of ours.
    return { kind: kind ?? qualifiedKind(source), namespace: place ?? "", name, object, pods, source };
  });
  const isAssumed = read.some(({ kind, namespace }) => isNamespaced(kind) && !namespace);
  return { manifests, assumedNamespace: isAssumed ? assumed : undefined };
}

const qualifiedKind = ({ raw: { kind, apiVersion } }: Source) =>
  READ.some((each) => each === kind) ? `${kind}.${String(apiVersion).split("/")[0]}` : String(kind);
