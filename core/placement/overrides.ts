import { get, sortBy } from "es-toolkit/compat";
import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import type { Cluster } from "../objects/karmada";
import { EVENT_REASON } from "../objects/keys";
import type { Override } from "../objects/policies";
import { matchesAffinity } from "./clusters";
import { type Subject, selects } from "./policies";

/** In the order in which Karmada applies the two kinds. */
export const overrideReads = (facts: Facts) =>
  [facts.inCluster(HUB, "ClusterOverridePolicy"), facts.inNamespace(HUB, "OverridePolicy")] as const;

/** The override rules that apply to an object in one cluster. A policy without selectors selects everything. */
export const overridesFor = (facts: Facts, subject: Subject, cluster: Cluster | undefined) =>
  overrideReads(facts)
    .flatMap((read) => sortBy(latest<Override>(read) ?? [], ({ metadata }) => metadata.name))
    .filter((policy) => policy.spec.resourceSelectors.length === 0 || selects(policy, subject))
    .flatMap((policy) =>
      // The first form of the API had one rule, written straight into the spec.
      (policy.spec.overrideRules.length > 0 ? policy.spec.overrideRules : [policy.spec])
        .filter(({ targetCluster }) => !cluster || matchesAffinity(cluster, targetCluster))
        .map(({ overriders }) => ({ policy, patches: overriders.plaintext })),
    );

type Applying = ReturnType<typeof overridesFor>;

/** A patch that replaces or removes what is not there. Only a Service's spec is kept whole, so only it can show one. */
function impossiblePatch(applying: Applying, subject: Subject) {
  if (subject.kind !== "Service") return undefined;
  const patches = applying.flatMap(({ policy, patches }) => patches.map((patch) => ({ policy, ...patch })));
  return patches.find(
    (patch) =>
      patch.operator !== "add" &&
      patch.path.startsWith("/spec/") &&
      !patch.path.includes("~") &&
      get(subject, patch.path.split("/").slice(1)) === undefined &&
      !patches.some(
        (other) =>
          other !== patch &&
          `${patch.path}/`.startsWith(`${other.path}/`) &&
          (other.operator === "add" || other.path !== patch.path),
      ),
  );
}

/**
 * The override that cannot be applied to an object for which Karmada has made no Work in the cluster. An Event outlives
 * its cause, so it counts only for a policy that still applies there.
 */
export function failingOverride(facts: Facts, subject: Subject, cluster: Cluster | undefined) {
  const applying = cluster ? overridesFor(facts, subject, cluster) : [];
  if (applying.length === 0) return undefined;
  const events = sortBy(facts.inNamespace(HUB, "Event").items ?? [], "lastTimestamp").filter(
    ({ involvedObject }) => involvedObject.kind === subject.kind && involvedObject.name === subject.metadata.name,
  );
  const isReported = ({ metadata }: Override) =>
    events.some(
      ({ reason, message = "" }) =>
        reason === EVENT_REASON.overrideFailed &&
        message.includes(`(${metadata.namespace ? `${metadata.namespace}/` : ""}${metadata.name})`) &&
        message.includes(`cluster(${cluster?.metadata.name})`),
    );
  const impossible = impossiblePatch(applying, subject);
  const policy = impossible?.policy ?? applying.find(({ policy }) => isReported(policy))?.policy;
  const quote = events.findLast(({ reason }) => reason === EVENT_REASON.workFailed)?.message;
  return policy && { policy, path: impossible?.path, quote };
}
