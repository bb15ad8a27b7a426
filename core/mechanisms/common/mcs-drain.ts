import { uniq } from "es-toolkit";
import { HUB } from "../../fleet/reader";
import type { CrossCluster, LoadBalancer } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import { blocked, type Proposal } from "../../form/proposal";
import { msg } from "../../language/text";
import { clusterNames } from "../../objects/clusters";
import { type DrainRecord, drainRecordOf, entriesBut, entryOf, recording } from "../../objects/drains";
import { named } from "../../objects/meta";
import type { Draining } from "../mechanism";
import { clusterLists } from "./mcs-declaration";

type McsFlow = Flow<CrossCluster | LoadBalancer>;

function listsOf({ declaration: { mcs, legacy } }: McsFlow) {
  const [providers, consumers] = clusterLists(mcs, legacy);
  return { providers: providers.names, consumers: consumers.names, record: drainRecordOf(mcs) as DrainRecord };
}

/** One update of the lists that are given, and of the record. */
function update(
  { declaration: { mcs, legacy } }: McsFlow,
  record: DrainRecord,
  lists: { providers?: string[]; consumers?: string[] },
): Proposal {
  const value = (names: string[] | undefined) =>
    names?.length === 0 ? null : legacy ? names : names?.map((name) => ({ name }));
  const [providers, consumers] = [value(lists.providers), value(lists.consumers)];
  const spec = legacy
    ? { serviceProvisionClusters: providers, serviceConsumptionClusters: consumers }
    : { providerClusters: providers, consumerClusters: consumers };
  return {
    operations: [{ verb: "patch", seen: mcs, body: { metadata: recording(record), spec } }],
    checks: [],
    effects: [],
  };
}

/** Each goes after the nearest name that came before it in `order`, so that a list which nobody edited is as it was. */
function putBack(names: string[], returning: string[], order: string[] = []): string[] {
  const list = [...names];
  for (const name of uniq([...order, ...returning])) {
    if (!returning.includes(name) || list.includes(name)) continue;
    const before = order.slice(0, order.indexOf(name)).findLast((each) => list.includes(each));
    list.splice(before === undefined ? 0 : list.indexOf(before) + 1, 0, name);
  }
  return list;
}

/** The list as it would be with every drain undone. It stands for an empty one until someone removes a cluster. */
function undrained({ facts }: McsFlow, providers: string[], record: DrainRecord) {
  const drained = record.clusters.map(({ name }) => name);
  const whole = putBack(providers, drained, record.providers);
  const records = facts.inCluster(HUB, "Cluster").items;
  const wasRemoved = (name: string) => !whole.includes(name) && (!records || named(records, name) !== undefined);
  return { providers: whole, wasEmpty: (record.wasEmpty && !record.providers?.some(wasRemoved)) || undefined };
}

const drain: Draining<CrossCluster | LoadBalancer>["drain"] = (flow, cluster, mark) => {
  const { facts, declaration } = flow;
  if (!declaration.providers.includes(cluster)) return { operations: [], checks: [], effects: [] };
  const { providers, consumers, record } = listsOf(flow);
  const records = facts.inCluster(HUB, "Cluster").items;
  if (providers.length === 0 && !records)
    return blocked("clusters", msg("It lists all clusters, and those cannot be read to spell the list out."));
  const listed = providers.length > 0 ? providers : clusterNames(records ?? []).toSorted();
  const left = listed.filter((name) => name !== cluster);
  if (left.length === 0)
    return blocked("last", msg("{cluster} is its only provider, so it would have no endpoint.", { cluster }));
  // Karmada takes the Service, and with it the cluster IP, from a cluster that has neither role.
  const joins = declaration.mechanism === "cross-cluster" && consumers.length > 0 && !consumers.includes(cluster);
  const madeConsumer = joins || entryOf(record, cluster)?.madeConsumer;
  const next = {
    ...record,
    clusters: [...entriesBut(record, cluster), { name: cluster, ...mark, madeConsumer }],
    ...(providers.length > 0 ? undrained(flow, providers, record) : { providers: listed, wasEmpty: true }),
  };
  return {
    ...update(flow, next, { providers: left, consumers: joins ? [...consumers, cluster] : undefined }),
    checks: [
      joins && msg("{cluster} becomes a consumer, so that it keeps its Service and cluster IP.", { cluster }),
      providers.length === 0 &&
        msg("It lists all clusters. Until the restore the others are listed by name, so one that joins is left out."),
    ].flatMap((message, index) => (message ? { key: `note-${index}`, severity: "info", message } : [])),
  };
};

/** The record and the provider list without the cluster's drain. A list that is empty already is left alone. */
function withoutDrain(flow: McsFlow, cluster: string): { record: DrainRecord; providers?: string[] } {
  const { providers, record } = listsOf(flow);
  const clusters = entriesBut(record, cluster);
  if (providers.length === 0) return { record: { ...record, clusters } };
  const whole = undrained(flow, providers, record);
  const isAllAgain = whole.wasEmpty && clusters.every(({ name }) => providers.includes(name));
  return {
    record: { ...record, clusters, ...whole },
    providers: isAllAgain ? [] : putBack(providers, [cluster], whole.providers),
  };
}

function restore(flow: McsFlow, cluster: string): Proposal {
  const { consumers, record } = listsOf(flow);
  const others = consumers.filter((name) => name !== cluster);
  // An empty list would make every cluster a consumer.
  const leaves = entryOf(record, cluster)?.madeConsumer && others.length > 0 && others.length < consumers.length;
  const next = withoutDrain(flow, cluster);
  const proposal = update(flow, next.record, { providers: next.providers, consumers: leaves ? others : undefined });
  if (!leaves) return proposal;
  const message = msg("{cluster} stops being a consumer. Copies that Karmada leaves behind there are deleted.", {
    cluster,
  });
  return { ...proposal, sweeps: true, checks: [{ key: "sweep", severity: "info", message }] };
}

export const MCS_DRAINING = { drain, restore };
