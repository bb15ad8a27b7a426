import { orderBy } from "es-toolkit";
import type { Facts } from "../fleet/facts";
import { HUB, itemsIfServed, latest } from "../fleet/reader";
import type { ResourceBinding } from "../objects/karmada";
import { LABEL } from "../objects/keys";
import { KINDS, type Kind } from "../objects/kinds";
import { named } from "../objects/meta";
import type { Policy, ResourceSelector } from "../objects/policies";
import { matchesSelector } from "../objects/selectors";

// Which policy places an object, as Karmada's detector decides it.

/** An object on the control plane that a policy may select. */
export interface Subject {
  kind: Kind;
  metadata: { name: string; namespace?: string; labels: Record<string, string> };
}

const [NO_MATCH, BY_KIND, BY_LABELS, BY_NAME] = [0, 1, 2, 3];

function closeness(selector: ResourceSelector, { kind, metadata }: Subject): number {
  const { apiVersion = KINDS[kind].apiVersion, namespace, name, labelSelector } = selector;
  if (selector.kind !== kind || apiVersion !== KINDS[kind].apiVersion) return NO_MATCH;
  if (namespace && namespace !== metadata.namespace) return NO_MATCH;
  // With a name, the label selector is ignored.
  if (name) return name === metadata.name ? BY_NAME : NO_MATCH;
  if (!labelSelector) return BY_KIND;
  return matchesSelector(metadata.labels, labelSelector) ? BY_LABELS : NO_MATCH;
}

type Selecting = { spec: { resourceSelectors: ResourceSelector[] } };

const closestMatch = ({ spec }: Selecting, subject: Subject) =>
  Math.max(NO_MATCH, ...spec.resourceSelectors.map((selector) => closeness(selector, subject)));

export const selects = (policy: Selecting, subject: Subject) => closestMatch(policy, subject) > NO_MATCH;

function hasClaimed({ kind, metadata }: Policy, labels: Record<string, string>): boolean {
  const [id, name] =
    kind === "PropagationPolicy"
      ? [LABEL.policyId, LABEL.policyName]
      : [LABEL.clusterPolicyId, LABEL.clusterPolicyName];
  return labels[name] === metadata.name || (id in labels && labels[id] === metadata.labels[id]);
}

/**
 * A policy keeps what it has claimed. Otherwise one of the object's namespace wins over a cluster-wide one, and then
 * the higher priority, the closer selector and the earlier name.
 */
export const choosePolicy = (policies: readonly Policy[], subject: Subject): Policy | undefined =>
  orderBy(
    policies.filter((policy) => selects(policy, subject)),
    [
      (policy) => Number(hasClaimed(policy, subject.metadata.labels)),
      ({ kind }) => Number(kind === "PropagationPolicy"),
      ({ spec }) => spec.priority ?? 0,
      (policy) => closestMatch(policy, subject),
      ({ metadata }) => metadata.name,
    ],
    ["desc", "desc", "desc", "desc", "asc"],
  )[0];

const policyReads = (facts: Facts) =>
  [facts.inNamespace(HUB, "PropagationPolicy"), facts.inCluster(HUB, "ClusterPropagationPolicy")] as const;

export const policiesOf = (facts: Facts): Policy[] => policyReads(facts).flatMap((read) => latest<Policy>(read) ?? []);

/** Only then does finding no policy show that there is none. */
export const arePoliciesRead = (facts: Facts) => policyReads(facts).every((read) => itemsIfServed<Policy>(read));

export const policiesLoading = (facts: Facts) =>
  policyReads(facts).find(({ unknown }) => unknown?.why === "loading")?.unknown;

const policyFor = (facts: Facts, subject: Subject) => choosePolicy(policiesOf(facts), subject);

/** The service's own object of a kind, as it is on the control plane or as the form would create it. */
export function namesake(facts: Facts, kind: "Service" | "ServiceExport" | "ServiceImport"): Subject {
  const { namespace, name } = facts.id;
  return (
    named<Subject>(latest(facts.ofService(HUB, kind)), name) ?? { kind, metadata: { namespace, name, labels: {} } }
  );
}

/** The policy that places the service's own object of a kind. */
export const policyOfNamesake = (facts: Facts, kind: Parameters<typeof namesake>[1]) =>
  policyFor(facts, namesake(facts, kind));

/** A MultiClusterService takes a binding over, after which no policy changes it. */
export const isBoundByMcs = ({ metadata }: ResourceBinding) =>
  LABEL.mcsId in metadata.labels || metadata.labels[LABEL.bindingManager] === "MultiClusterService";

/** The policy that writes an object's binding, or would write one. */
export const policyOfBinding = (facts: Facts, subject: Subject, binding: ResourceBinding | undefined) =>
  binding && isBoundByMcs(binding) ? undefined : policyFor(facts, subject);

/** Where a binding's suspension has to be cleared: in the policy that keeps writing it, or else on the binding. */
export function suspenderOf(facts: Facts, subject: Subject, binding: ResourceBinding): Policy | ResourceBinding {
  const policy = policyOfBinding(facts, subject, binding);
  return policy?.spec.suspension ? policy : binding;
}
