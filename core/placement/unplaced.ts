import type { Facts } from "../fleet/facts";
import { formatTaint } from "../objects/clusters";
import type { Cluster, ResourceBinding } from "../objects/karmada";
import type { Policy } from "../objects/policies";
import { affinityInForce, excludingTaint, matchesAffinity } from "./clusters";
import { arePoliciesRead, policyOfBinding, type Subject } from "./policies";

/** Why Karmada does not send an object to a cluster. */
export interface Unplaced {
  /**
   * - `no-policy`: none selects it.
   * - `unbound`: it has no binding, and the policies were not read.
   * - `pending`: a policy selects it, and Karmada has made no binding of that yet.
   * - `affinity`, `taint`: the placement leaves the cluster out.
   * - `scheduler`: the placement admits the cluster, and the scheduler has not chosen it.
   */
  why: "no-policy" | "unbound" | "pending" | "affinity" | "taint" | "scheduler";
  /** The policy that places it, where one is known to. */
  policy?: Policy;
  taint?: string;
}

/** The caller has read the bindings. Without `cluster`, it asks why the object goes nowhere. */
export function whyUnplaced(
  facts: Facts,
  subject: Subject,
  binding: ResourceBinding | undefined,
  cluster?: Cluster,
): Unplaced {
  const policy = policyOfBinding(facts, subject, binding);
  if (!binding) return { why: policy ? "pending" : arePoliciesRead(facts) ? "no-policy" : "unbound", policy };
  if (cluster && !matchesAffinity(cluster, affinityInForce(binding))) return { why: "affinity", policy };
  const taint = excludingTaint(cluster, binding.spec.placement);
  return taint ? { why: "taint", policy, taint: formatTaint(taint) } : { why: "scheduler", policy };
}
