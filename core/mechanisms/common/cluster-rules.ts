import { uniqBy } from "es-toolkit";
import { atMember, inNamesake } from "../../findings/evidence";
import { type Draft, draft } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { isBystander } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { membersOf, namespaceIsMissing } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { worksIn } from "../../flow/works";
import { applyFailure } from "../../objects/works";
import { nearestName } from "../../util/nearest-name";

type Mention = { name: string } & Pick<Draft, "evidence" | "unscheduled">;

/** One finding for each of the names that is not among the `known` clusters. */
export const clustersNotFound = (names: Mention[], known: string[]): Draft[] =>
  uniqBy(
    names.filter(({ name }) => !known.includes(name)),
    ({ name }) => name,
  ).map(({ name, ...details }) =>
    draft("cluster-not-found", { cluster: name, similar: nearestName(name, known) }, { cluster: name, ...details }),
  );

/** The same for the names in the declaration's own lists. */
export const listedClustersNotFound = (flow: Flow, known: string[]) =>
  clustersNotFound(
    flow.declaration.unknownClusters.map(({ name, field }) => ({
      name,
      evidence: inNamesake(flow, HUB, flow.id.kind, field),
    })),
    known,
  );

/** `members` are those that need the service's namespace. */
export function namespaceMissing(flow: Flow, members = membersOf(flow)): Draft[] {
  const { namespace } = flow.id;
  return members.flatMap(({ cluster, service }) => {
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
}
