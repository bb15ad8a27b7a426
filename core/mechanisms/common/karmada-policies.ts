import { sortBy } from "es-toolkit";
import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import type { Kind, ObjectOf } from "../../objects/kinds";
import { named } from "../../objects/meta";
import { selectsResource } from "../../objects/selectors";

export type Policy = ObjectOf<"PropagationPolicy" | "ClusterPropagationPolicy">;

/** The policy that selects the service's object of a kind. As in Karmada, one that names it comes first. */
export function policySelecting(facts: Facts, kind: Kind): Policy | undefined {
  const { namespace, name } = facts.id;
  const object = named<{ kind: string; metadata: { name: string; labels: Record<string, string> } }>(
    latest(facts.ofService(HUB, kind as "Service")),
    name,
  ) ?? { kind, metadata: { namespace, name, labels: {} } };
  const policies: Policy[] = [
    ...(latest(facts.inNamespace(HUB, "PropagationPolicy")) ?? []),
    ...(latest(facts.inCluster(HUB, "ClusterPropagationPolicy")) ?? []),
  ];
  const selectors = (policy: Policy) =>
    policy.spec.resourceSelectors.filter((selector) => selectsResource(selector, object));
  return sortBy(
    policies.filter((policy) => selectors(policy).length > 0),
    [
      (policy) =>
        `${policy.kind === "PropagationPolicy" ? 0 : 1}${selectors(policy).some((each) => each.name) ? 0 : 1}`,
    ],
  )[0];
}
