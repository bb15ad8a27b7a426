import { HUB } from "../fleet/reader";
import { registeredClusters } from "../flow/members";
import type { Flow } from "../flow/types";
import type { ResourceBinding, Work } from "../objects/karmada";
import { conditionOf, named } from "../objects/meta";
import { isSuspended, targetsOf } from "../objects/works";
import { suspends } from "../placement/clusters";
import { failingOverride } from "../placement/overrides";
import { type Subject, suspenderOf } from "../placement/policies";
import { titleOf } from "./catalogue/placing";
import { inObject, onHub } from "./evidence";
import { type Details, type Draft, draft } from "./finding";

// What can hold up any object between its binding and a member: the workload, the Service or the export.

interface Passage {
  subject: Subject;
  binding: ResourceBinding | undefined;
  cluster: string;
  details: Omit<Details, "evidence">;
}

export function suspensionOf(
  { facts }: Flow,
  { subject, binding, cluster, details }: Passage,
  work?: Work,
): Draft | undefined {
  const byBinding = binding && targetsOf(binding).includes(cluster) && suspends(binding.spec.suspension, cluster);
  const holder = byBinding ? suspenderOf(facts, subject, binding) : work && isSuspended(work) ? work : undefined;
  if (!holder) return undefined;
  return draft(
    "dispatch-suspended",
    { cluster, object: titleOf(subject), holder: titleOf(holder), outsidePolicy: !holder.kind.endsWith("Policy") },
    {
      ...details,
      quote: conditionOf(work, "Dispatching")?.message,
      culprit: onHub(holder),
      evidence: byBinding
        ? inObject(HUB, binding, "spec.suspension")
        : inObject(HUB, holder, "spec.suspendDispatching"),
    },
  );
}

/** The caller has seen that Karmada made no Work of the binding for this cluster. */
export function failedOverrideOf(flow: Flow, { subject, binding, cluster, details }: Passage): Draft | undefined {
  if (!targetsOf(binding).includes(cluster)) return undefined;
  const failing = failingOverride(flow.facts, subject, named(registeredClusters(flow), cluster));
  return (
    failing &&
    draft(
      "override-failed",
      { cluster, object: titleOf(subject), policy: titleOf(failing.policy), path: failing.path },
      { ...details, quote: failing.quote, evidence: inObject(HUB, failing.policy, "spec.overrideRules") },
    )
  );
}

/** What keeps an object from a member, given its Work there. A missing Work counts only if the Works were read. */
export const obstacleOf = (flow: Flow, passage: Passage, work: Work | undefined): Draft | undefined =>
  suspensionOf(flow, passage, work) ?? (flow.works && !work ? failedOverrideOf(flow, passage) : undefined);
