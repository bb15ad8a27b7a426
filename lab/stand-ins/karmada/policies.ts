import { type Kind, parseObject } from "@/core/objects/kinds";
import { selects } from "@/core/placement/policies";
import { memo } from "@/core/util/memo";
import { type Marks, marked } from "../edits";
import { annotationOf, isLive, labelOf, type Resource } from "../resource";
import { HUB, type World } from "../world";
import { type Controller, needing, update } from "../writes";
import { bindingOf, bound } from "./binding";
import { CONTROLLERS } from "./clusters";
import { ANNOTATION, LABEL } from "./keys";
import { permanentId } from "./work";

const TEMPLATE_KINDS: Kind[] = ["Service", "Deployment", "StatefulSet", "ServiceExport", "ServiceImport"];

const selectorsOf = memo((policy: Resource) => parseObject("PropagationPolicy", policy).spec.resourceSelectors);

/**
 * The labels and annotations with which a policy claims an object. Without a policy, their values are undefined, which
 * removes them.
 */
export function claimOf(policy?: Resource): Marks {
  const local = policy?.kind === "PropagationPolicy" ? policy : undefined;
  const wide = local ? undefined : policy;
  return {
    labels: {
      [LABEL.policyId]: local && permanentId(local, LABEL.policyId),
      [LABEL.clusterPolicyId]: wide && permanentId(wide, LABEL.clusterPolicyId),
    },
    annotations: {
      [ANNOTATION.policyName]: local?.metadata.name,
      [ANNOTATION.policyNamespace]: local?.metadata.namespace,
      [ANNOTATION.clusterPolicyName]: wide?.metadata.name,
    },
  };
}

/**
 * A policy keeps what it has claimed. Otherwise the namespace's own come first, then priority, then a match by name.
 */
export function policyFor(world: World, template: Resource): Resource | undefined {
  const { kind, metadata } = template;
  const subject = { kind: kind as Kind, metadata: { ...metadata, labels: metadata.labels ?? {} } };
  const candidates = [
    ...world.all(HUB, "PropagationPolicy").filter((each) => each.metadata.namespace === metadata.namespace),
    ...world.all(HUB, "ClusterPropagationPolicy"),
  ].flatMap((policy) => {
    const matches = selectorsOf(policy).filter((selector) =>
      selects({ spec: { resourceSelectors: [selector] } }, subject),
    );
    if (matches.length === 0 || !isLive(policy)) return [];
    const local = policy.kind === "PropagationPolicy";
    const claimant = annotationOf(template, local ? ANNOTATION.policyName : ANNOTATION.clusterPolicyName);
    const rank = [
      claimant === policy.metadata.name,
      local,
      policy.spec?.priority ?? 0,
      matches.some(({ name }) => name),
    ];
    return { policy, rank: rank.map(Number) };
  });
  return candidates.sort(
    (a, b) =>
      b.rank.map((value, index) => value - (a.rank[index] ?? 0)).find(Boolean) ??
      a.policy.metadata.name.localeCompare(b.policy.metadata.name),
  )[0]?.policy;
}

function bind(world: World, template: Resource) {
  const policy = policyFor(world, template);
  const claim = claimOf(policy);
  const claiming = update(HUB, template, marked(template, claim));
  if (claiming.length > 0) return claiming;
  const current = bindingOf(world, template);
  // A binding outlives its policy, and so do the objects in the members.
  if (!policy) return current ? update(HUB, current, marked(current, claim)) : [];
  const { placement = {}, propagateDeps, suspension, conflictResolution = "Abort" } = policy.spec ?? {};
  const binding = bound(world, template, claim, {
    placement,
    propagateDeps,
    suspension,
    conflictResolution,
    replicas: template.spec?.replicas,
    schedulerName: "default-scheduler",
  });
  return binding ? update(HUB, current, binding) : [];
}

/** Claims each object for the policy that selects it, and gives it a binding. */
export const bindByPolicies: Controller = (world) =>
  needing(
    [CONTROLLERS],
    TEMPLATE_KINDS.flatMap((kind) => world.all(HUB, kind))
      .filter((template) => isLive(template) && !labelOf(template, LABEL.claimedBy))
      .flatMap((template) => bind(world, template)),
  );
