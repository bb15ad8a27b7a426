import { blamingProxy } from "../fleet/cluster-proxy";
import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import { serviceTopic } from "../fleet/topics";
import { named } from "../objects/meta";
import { serviceOfSlice } from "../objects/slices";

/** What a member holds under one Service name. */
export function readMember(facts: Facts, cluster: string, serviceName: string) {
  const lookup = facts.ofName({ namespace: facts.id.namespace, name: serviceName });
  const services = lookup(cluster, "Service");
  const slices = lookup(cluster, "EndpointSlice");
  return {
    member: {
      cluster,
      record: named(latest(facts.inCluster(HUB, "Cluster")), cluster),
      unreadable: blamingProxy(facts.fleet, cluster, slices.unknown ?? services.unknown, serviceTopic(facts.id)),
      service: services.items && (named(services.items, serviceName) ?? null),
    },
    slices: slices.items?.filter((slice) => serviceOfSlice(slice) === serviceName),
  };
}
