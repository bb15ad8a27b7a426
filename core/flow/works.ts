import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import type { Work } from "../objects/karmada";
import { isFairleadWork } from "../objects/ours";
import { clusterOfWork, manifestOf } from "../objects/works";
import { groupBy } from "../util/collections";
import { memo } from "../util/memo";
import type { Carried, Flow } from "./types";

const byCluster = memo((works: readonly Work[]) => groupBy(works, clusterOfWork));

export const worksIn = (works: readonly Work[] | undefined, cluster: string): readonly Work[] =>
  (works && byCluster(works).get(cluster)) ?? [];

export const serviceWorkIn = (flow: Flow, cluster: string, name: string) =>
  worksIn(flow.works, cluster).find((work) => manifestOf(work, "Service")?.metadata.name === name);

export function carriedSlices(works: readonly Work[]): Carried[] {
  const carried: Carried[] = [];
  for (const work of works) {
    const slice = manifestOf(work, "EndpointSlice");
    if (slice) carried.push({ work, slice });
  }
  return carried;
}

export const bindingOf = (facts: Facts, kind: string, name = facts.id.name) =>
  latest(facts.ofService(HUB, "ResourceBinding"))?.find(
    ({ spec }) => spec.resource.kind === kind && spec.resource.name === name,
  );

/** Karmada's Work for the consumers' Service in a cluster, as opposed to ours. */
export function karmadaWorkIn(flow: Flow, cluster: string): Work | undefined {
  const work = serviceWorkIn(flow, cluster, flow.declaration.consumerServiceName);
  return work && !isFairleadWork(work) && !work.metadata.deletionTimestamp ? work : undefined;
}
