import { uniqBy } from "es-toolkit";
import { atMember, inNamesake } from "../../findings/evidence";
import { type Draft, draft } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { isBystander } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { membersOf, namespaceIsMissing, terminatingNamespace } from "../../flow/members";
import type { Flow } from "../../flow/types";
import { worksIn } from "../../flow/works";
import { applyFailure } from "../../objects/works";
import { clusterMeant } from "./likely-names";

type Mention = { name: string; provides: boolean } & Pick<Draft, "evidence" | "unscheduled">;

/** One finding for each of the names that is not among the `known` clusters. */
export const clustersNotFound = (flow: Flow, names: Mention[], known: string[]): Draft[] =>
  uniqBy(
    names.filter(({ name }) => !known.includes(name)),
    ({ name }) => name,
  ).map(({ name, provides, ...details }) =>
    draft(
      "cluster-not-found",
      { cluster: name, ...clusterMeant(flow, name, known, provides) },
      { cluster: name, ...details },
    ),
  );

/** The same for the names in the declaration's own lists. */
export const listedClustersNotFound = (flow: Flow, known: string[]) =>
  clustersNotFound(
    flow,
    flow.declaration.unknownClusters.map(({ name, field, provides }) => ({
      name,
      provides,
      evidence: inNamesake(flow, HUB, flow.id.kind, field),
    })),
    known,
  );

/** `members` are those that need the service's namespace. */
export function namespaceFaults(flow: Flow, members = membersOf(flow)): Draft[] {
  const { namespace } = flow.id;
  return members.flatMap(({ cluster, service }) => {
    const refusals = worksIn(flow.works, cluster).flatMap((work) => applyFailure(work) ?? []);
    const wasRead = flow.facts.inNamespace(cluster, "Namespace").items !== undefined;
    const fault = (
      code: "namespace-missing" | "namespace-terminating",
      seen: unknown,
      message: string,
      field: string,
    ) => {
      const quote = refusals.find((refusal) => refusal.includes(message));
      // The message on a Work outlives its cause, so the member's own answer comes first.
      if (!(wasRead ? seen : quote && !service)) return undefined;
      return draft(
        code,
        { cluster, namespace },
        {
          ...atMember(flow, cluster),
          quote,
          since: declaredAt(flow),
          severity: isBystander(flow, cluster) ? "info" : undefined,
          evidence: { cluster, kind: "Namespace", name: namespace, field },
        },
      );
    };
    return (
      fault(
        "namespace-missing",
        namespaceIsMissing(flow, cluster),
        `namespaces "${namespace}" not found`,
        "metadata.name",
      ) ??
      fault(
        "namespace-terminating",
        terminatingNamespace(flow, cluster),
        `${namespace} because it is being terminated`,
        "status.phase",
      ) ??
      []
    );
  });
}
