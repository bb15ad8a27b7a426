import { membersOf, namespaceIsMissing, worksIn } from "../../flow/queries";
import { applyFailure } from "../../objects/works";
import { draft, type Rule } from "../finding";
import { atMember, declaredAt, isBystander } from "../scope";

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
