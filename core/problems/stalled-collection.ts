import type { KarmadaPart } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { type Finding, isCause } from "../findings/finding";
import type { Flow } from "../flow/types";
import { msg } from "../language/text";
import { listed, sentences } from "../language/words";
import { sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { type Cause, memberKey } from "./cause";

export const STALLED = "collection";

/** In Push mode it is the controller manager that collects a member's slices. */
export const isFrozenInPushMode = ({ providers }: Flow, { code, hop, cluster }: Finding) =>
  (code === "slices-not-collected" || (code === "slices-stale" && hop === "collected")) &&
  providers.some((provider) => provider.cluster === cluster && provider.record?.spec.syncMode === "Push");

const freezesIn = memo((diagnoses: readonly Diagnosis[]) =>
  diagnoses.flatMap(({ flow, findings }) =>
    findings.filter((finding) => isCause(finding) && isFrozenInPushMode(flow, finding)),
  ),
);

/**
 * One member can freeze for a reason of its own. Several point to the manager, which may be stuck behind a Lease that it
 * still renews, or have no Lease at all.
 */
export function stalledCollection(diagnoses: readonly Diagnosis[], outages: Cause[]): Cause[] {
  const explained = new Set(outages.map(({ key }) => key));
  const freezes = freezesIn(diagnoses).filter(({ cluster = "" }) => !explained.has(memberKey(cluster)));
  const members = sortedUnique(freezes.flatMap(({ cluster }) => cluster ?? []));
  if (members.length < 2 || explained.has("controller-manager")) return [];
  return [
    {
      key: STALLED,
      code: freezes.some(({ code }) => code === "slices-stale") ? "slices-stale" : "slices-not-collected",
      severity: "error",
      part: "controller-manager",
      clusterAtFault: false,
      title: msg("karmada-controller-manager has stopped collecting endpoints"),
      cause: msg("Karmada's records of {clusters} lag behind their EndpointSlices.", { clusters: listed(members) }),
      fix: msg(
        "Look at its Pods and logs. It is down or stuck, has lost the MultiClusterService feature gate or its access to the members, or cannot write because karmada-webhook is down.",
      ),
    },
  ];
}

/** While the manager does not do its work, neither it nor its gate is shown as up. */
export const doubtManager = (parts: KarmadaPart[], [stall]: Cause[]) =>
  parts.map(
    (each): KarmadaPart =>
      stall && each.status === "up" && (each.part === "controller-manager" || each.part === "feature-gate")
        ? { ...each, status: "unknown", evidence: sentences(each.evidence, stall.cause) }
        : each,
  );
