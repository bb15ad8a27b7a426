import { membersOf } from "../../flow/queries";
import { lacksApi } from "../../objects/clusters";
import { inCluster } from "../evidence";
import { draft, type Rule } from "../finding";
import { atMember, isBystander } from "../scope";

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
