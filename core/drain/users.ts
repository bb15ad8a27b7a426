import { uniq } from "es-toolkit";
import { providerOfCopy } from "../flow/copies";
import type { Consumer, Flow } from "../flow/types";
import type { Text } from "../language/text";
import { mechanismOf } from "../mechanisms";
import { endpointsOf } from "../objects/slices";

export const outsideUserOf = (flow: Flow) => mechanismOf(flow).draining?.outsideUserOf?.(flow);

/** A cluster that is down cannot be read, and its own use of its endpoints is no reason to wait. */
export const consumersBeside = (flow: Flow, cluster: string) =>
  flow.consumers.filter(
    (consumer) => consumer.cluster !== cluster || (mechanismOf(flow).tracing.copiesOwnSlices && consumer.slices),
  );

/** It counts by the slices and not by the routes, as kube-proxy would fall back on what it passes over now. */
function heldBy({ id, facts, originOf }: Flow, consumer: Consumer, cluster: string): number | null {
  if (!consumer.slices) return null;
  const clusters = [cluster, ...facts.fleet.members()];
  const addresses = consumer.slices
    .filter(({ writer }) => writer !== "local")
    .flatMap((held) => {
      const named = { ...held, provider: providerOfCopy(id, held.slice, clusters) };
      return endpointsOf(held.slice)
        .filter(({ ready, stillServing }) => ready || stillServing)
        .map(({ address }) => address)
        .filter((address) => named.provider === cluster || originOf(consumer.cluster, named, address) === cluster);
    });
  return uniq(addresses).length;
}

/** How many of a cluster's endpoints each user of the service holds. Null for one that cannot be read. */
export function useOf(flow: Flow, cluster: string): { name: Text; count: number | null }[] {
  const outside = outsideUserOf(flow);
  if (outside) return [{ name: outside.name, count: outside.endpointsOf(cluster) }];
  return consumersBeside(flow, cluster).map((each) => ({ name: each.cluster, count: heldBy(flow, each, cluster) }));
}

export const isInUse = (flow: Flow, cluster: string) => useOf(flow, cluster).some(({ count }) => count);
