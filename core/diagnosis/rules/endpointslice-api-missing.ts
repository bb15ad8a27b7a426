import { atMember, inCluster } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { isBystander } from "../../flow/backends";
import { membersOf } from "../../flow/members";
import { lacksApi } from "../../objects/clusters";

export const endpointSliceApiMissing: Rule = (flow) =>
  membersOf(flow)
    .filter(({ cluster, record }) => {
      const read = flow.facts.ofService(cluster, "EndpointSlice");
      return read.unknown?.why === "not-served" || (!read.items?.length && lacksApi(record, "EndpointSlice"));
    })
    .map(({ cluster, record }) =>
      draft(
        "endpointslice-api-missing",
        { cluster, version: record?.status.kubernetesVersion },
        {
          ...atMember(flow, cluster),
          severity: isBystander(flow, cluster) ? "info" : undefined,
          evidence: inCluster(cluster, "status.apiEnablements"),
        },
      ),
    );
