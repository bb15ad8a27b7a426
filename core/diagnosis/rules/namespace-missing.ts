import { atMember } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { isBystander } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { membersOf, namespaceIsMissing } from "../../flow/members";
import { worksIn } from "../../flow/works";
import { applyFailure } from "../../objects/works";

export const namespaceMissing: Rule = (flow) => {
  const { namespace } = flow.id;
  return membersOf(flow).flatMap(({ cluster, service }) => {
    const quote = worksIn(flow.works, cluster)
      .map(applyFailure)
      .find((message) => message?.includes(`namespaces "${namespace}" not found`));
    // The message on a Work outlives its cause, so the member's own answer comes first.
    const missing = flow.facts.inNamespace(cluster, "Namespace").items
      ? namespaceIsMissing(flow, cluster)
      : quote !== undefined && !service;
    return missing
      ? draft(
          "namespace-missing",
          { cluster, namespace },
          {
            ...atMember(flow, cluster),
            quote,
            since: declaredAt(flow),
            severity: isBystander(flow, cluster) ? "info" : undefined,
            evidence: { cluster, kind: "Namespace", name: namespace, field: "metadata.name" },
          },
        )
      : [];
  });
};
