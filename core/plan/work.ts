import { ANNOTATION, FINALIZER, LABEL, MAX_NAME_LENGTH } from "../objects/keys";
import { KINDS } from "../objects/kinds";
import { executionNamespace, workName } from "../objects/works";
import type { WireObject } from "./types";

type Marks = Pick<WireObject["metadata"], "labels" | "annotations">;

/** With these marks on a manifest, Karmada restores the object when someone deletes it. */
export const workMarks = (name: string, namespace: string) => ({
  labels: { [LABEL.karmadaManaged]: "true" },
  annotations: { [ANNOTATION.workName]: name, [ANNOTATION.workNamespace]: namespace },
});

/** Up to v1.9 Karmada knows its objects by these labels. Without them it overwrites any object that has none either. */
const workLabels = ({ name, namespace }: { name: string; namespace: string }) =>
  name.length <= MAX_NAME_LENGTH ? { [LABEL.workName]: name, [LABEL.workNamespace]: namespace } : {};

/** The Work that delivers an object to a member. `ownMarks` go on the Work itself. */
export function workFor<T extends WireObject>(cluster: string, object: T, ownMarks: Marks) {
  const { metadata } = object;
  const address = {
    name: workName(object.kind, metadata.namespace, metadata.name),
    namespace: executionNamespace(cluster),
  };
  const marks = workMarks(address.name, address.namespace);
  const manifest = {
    ...object,
    metadata: {
      ...metadata,
      labels: { ...metadata.labels, ...marks.labels, ...workLabels(address) },
      annotations: { ...metadata.annotations, ...marks.annotations },
    },
  };
  return {
    apiVersion: KINDS.Work.apiVersion,
    kind: "Work",
    metadata: { ...address, ...ownMarks, finalizers: [FINALIZER.execution] },
    spec: { workload: { manifests: [manifest] } },
  };
}
