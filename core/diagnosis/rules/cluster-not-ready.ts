import { atMember, inCluster } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { membersOf } from "../../flow/members";
import { isClusterReady } from "../../objects/clusters";
import { conditionOf } from "../../objects/meta";

export const clusterNotReady: Rule = (flow) =>
  membersOf(flow)
    .filter(({ record }) => record && !isClusterReady(record))
    .map(({ cluster, record }) => {
      const provides = flow.declaration.providers.includes(cluster);
      return draft(
        "cluster-not-ready",
        { cluster, provides },
        {
          ...atMember(flow, cluster),
          hop: provides ? "backends" : "delivered",
          evidence: inCluster(cluster, "status.conditions[Ready]"),
          quote: conditionOf(record, "Ready")?.message,
        },
      );
    });
