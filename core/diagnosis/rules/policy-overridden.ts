import { inObject } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { selectsResource } from "../../objects/selectors";

export const policyOverridden: Rule = ({ facts, declaration: { mode, accepted, service } }) => {
  if (mode !== "cross-cluster" || !accepted || !service) return [];
  return [
    ...(facts.inNamespace(HUB, "PropagationPolicy").items ?? []),
    ...(facts.inCluster(HUB, "ClusterPropagationPolicy").items ?? []),
  ]
    .filter(({ spec }) => spec.resourceSelectors.some((selector) => selectsResource(selector, service)))
    .map((policy) =>
      draft(
        "policy-overridden",
        { policy: `${policy.kind} ${policy.metadata.name}` },
        { evidence: inObject(HUB, policy, "spec.resourceSelectors") },
      ),
    );
};
