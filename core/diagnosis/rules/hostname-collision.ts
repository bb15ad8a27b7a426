import { inSlices } from "../../findings/evidence";
import { draft, type Rule } from "../../findings/finding";
import { isHeadless } from "../../flow/usable";
import { groupBy, sortedUnique } from "../../util/collections";

export const hostnameCollision: Rule = (flow) => {
  const hosts = flow.providers.flatMap(({ cluster, endpoints }) =>
    endpoints.flatMap(({ hostname, ready }) => (hostname && ready ? { hostname, cluster } : [])),
  );
  const shared = [...groupBy(hosts, ({ hostname }) => hostname).values()]
    .filter((group) => group.some(({ cluster }) => cluster !== group[0].cluster))
    .flat();
  if (shared.length === 0) return [];
  const args = {
    hostnames: sortedUnique(shared.map(({ hostname }) => hostname)),
    providers: sortedUnique(shared.map(({ cluster }) => cluster)),
  };
  return flow.consumers
    .filter(({ service }) => service && isHeadless(service))
    .map(({ cluster }) =>
      draft(
        "hostname-collision",
        { cluster, ...args },
        {
          cluster,
          consumers: [cluster],
          evidence: inSlices(flow, cluster, "endpoints[].hostname", flow.declaration.consumerServiceName),
        },
      ),
    );
};
