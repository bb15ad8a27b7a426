import { atMember, inNamesake, inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB, type Unknown } from "../../fleet/reader";
import { membersOf } from "../../flow/members";

const argsOf = (cluster: string, { message, nextStep }: Unknown) => ({ cluster, reason: message, nextStep });

export const clusterUnreadable: Rule = (flow) => {
  const { facts, id, declaration } = flow;
  const drafts = membersOf(flow).flatMap(({ cluster, unreadable }) =>
    unreadable
      ? draft("cluster-unreadable", argsOf(cluster, unreadable), {
          ...atMember(flow, cluster),
          hop: declaration.providers.includes(cluster) ? "backends" : "delivered",
          evidence: inSlices(flow, cluster, "endpoints"),
        })
      : [],
  );

  // The control plane matters where it is needed to tell what is declared, and for whom.
  const own = facts.ofService(HUB, id.kind).unknown;

  const lists =
    declaration.allProviders || declaration.allConsumers ? facts.inCluster(HUB, "Cluster").unknown : undefined;
  const placement =
    declaration.mode === "import" && declaration.consumers.length === 0
      ? facts.ofService(HUB, "ResourceBinding").unknown
      : undefined;
  const unknown =
    (own?.why === "not-served" ? undefined : own) ?? (declaration.plainHub ? undefined : (lists ?? placement));
  if (unknown) {
    const cluster = facts.fleet.controlPlane;
    drafts.push(
      draft("cluster-unreadable", argsOf(cluster, unknown), {
        cluster,
        evidence: inNamesake(flow, HUB, id.kind, "spec"),
      }),
    );
  }
  return drafts;
};
