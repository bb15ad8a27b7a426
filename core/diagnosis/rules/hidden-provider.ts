import { atMember } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { HUB } from "../../fleet/reader";
import { reportedReadyReplicas } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { linksFrom } from "../../flow/links";
import { executionNamespace } from "../../objects/works";

/** A provider that cannot be read, whose binding reports ready replicas, and of which Karmada has collected nothing. */
export const hiddenProviderNotCollected: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster, record, verified, collected } = provider;
    if (verified || collected?.length !== 0 || reportedReadyReplicas(flow, cluster) === 0) return [];
    const links = linksFrom(flow, provider);
    if (links.every(({ copies }) => copies?.length)) return [];
    return draft(
      "slices-not-collected",
      { cluster, pull: record?.spec.syncMode === "Pull", gated: flow.id.kind === "MultiClusterService" },
      {
        ...atMember(flow, cluster),
        since: declaredAt(flow),
        evidence: {
          cluster: HUB,
          kind: "Work",
          namespace: executionNamespace(cluster),
          field: "spec.workload.manifests",
        },
      },
    );
  });
