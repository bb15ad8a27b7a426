import { z } from "zod";
import { ANNOTATION, LABEL } from "../objects/keys";
import { createdAt, list, metadata, optional, section } from "../objects/meta";
import { probeName } from "./pod";

const deadline = { activeDeadlineSeconds: optional(z.number()) };

/** A Pod, or the Work that holds one. */
const listedProbe = z.object({
  metadata,
  spec: section({
    ...deadline,
    workload: section({ manifests: list(z.object({ metadata, spec: section(deadline) })) }),
  }),
});

export const listedProbes = section({ items: list(listedProbe) });

/** Whether it is a test's, of this control plane, and so far past its deadline that nobody can be waiting for it. */
export function isLeftover(object: z.output<typeof listedProbe>, owner: string, now: number): boolean {
  const pod = object.spec.workload.manifests[0] ?? object;
  const { name, labels, annotations } = pod.metadata;
  const lifetimeMs = 2000 * (pod.spec.activeDeadlineSeconds ?? Infinity);
  return (
    name === probeName(labels[LABEL.probe] ?? "") &&
    // A user who may not read the control plane's identity leaves the owner empty.
    [owner, ""].includes(annotations[ANNOTATION.owner] ?? "none") &&
    // A Pod that a Work holds would be made again, so its Work is what goes.
    (pod !== object || !(ANNOTATION.workName in annotations)) &&
    !object.metadata.deletionTimestamp &&
    now > (createdAt(object) ?? now) + lifetimeMs
  );
}
