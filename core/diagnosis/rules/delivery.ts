import { uniq } from "es-toolkit";
import { APPLIED, atMember, inObject } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { freezeOf } from "../../findings/freeze";
import { HUB } from "../../fleet/reader";
import { reportedReadyReplicas } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { isSyncing, mayBeSynced } from "../../flow/engine-status";
import { gapKeys, isWhole, linksFrom } from "../../flow/links";
import type { Break, Flow, Link } from "../../flow/types";
import { mechanismOf } from "../../mechanisms";
import { executionNamespace } from "../../objects/works";
import { groupBy, sortedUnique } from "../../util/collections";

interface Occurrence {
  link: Link;
  found: Break;
}

function codeOf(flow: Flow, { stage, fault }: Break) {
  if (fault === "refused") return "slice-not-applied";
  if (fault !== "absent") return "slices-stale";
  if (!flow.works && mechanismOf(flow).viewing.showsWorks) return "endpoints-not-delivered";
  return (
    { collected: "slices-not-collected", dispatched: "slices-not-dispatched", delivered: "slice-missing" } as const
  )[stage];
}

const blamed = ({ link, found }: Occurrence) => (found.stage === "collected" ? link.provider.cluster : link.consumer);

/** The addresses that are dead or missing in some consumer, by the same routes that the counts come from. */
function lossesOn(flow: Flow, links: Link[]) {
  const [dead, missing] = [new Set<string>(), new Set<string>()];
  for (const [name, own] of groupBy(links, ({ consumer }) => consumer)) {
    const providers = own.map(({ provider }) => provider.cluster);
    const routes = flow.consumers.find(({ cluster }) => cluster === name)?.routes() ?? [];
    for (const { endpoint, origin, liveness } of routes)
      if (liveness === "dead" && endpoint.ready && providers.includes(origin)) dead.add(endpoint.address);
    const absent = own.flatMap((link) => (link.provider.verified ? link.missing : []));
    if (absent.length === 0) continue;
    const reached = new Set(routes.filter(({ expected }) => expected).map(({ endpoint }) => endpoint.address));
    for (const { address } of absent) if (!reached.has(address)) missing.add(address);
  }
  return { dead: dead.size, missing: missing.size };
}

function describe(flow: Flow, occurrences: [Occurrence, ...Occurrence[]]): Draft {
  const [first] = occurrences;
  const { found, link } = first;
  const cluster = blamed(first);
  const links = uniq(occurrences.map((each) => each.link));
  const providers = sortedUnique(links.map(({ provider }) => provider.cluster));
  const times = occurrences.map((each) => each.found.since ?? -Infinity);
  const refusedWork = link.dispatched?.find(({ slice }) => slice.metadata.name === found.object.name)?.work;
  const details = {
    cluster,
    providers,
    hop: found.stage,
    quote: found.message,
    consumers: sortedUnique(links.map(({ consumer }) => consumer)),
    slices: sortedUnique(occurrences.map((each) => each.found.sliceName)),
    since: Math.min(...times),
    // When Pods change all the time, some copy is always behind. So each missing endpoint has a grace period of its
    // own.
    gaps: links.flatMap((each) => (isWhole(each) ? [] : gapKeys(each))),
    covered: isSyncing(flow) && links.every((each) => isWhole(each) && (each.copies !== undefined || each.viaOurWork)),
    evidence:
      found.fault === "refused" && refusedWork
        ? inObject(HUB, refusedWork, APPLIED)
        : { ...found.object, field: found.fault === "absent" ? "metadata.name" : "endpoints" },
  };
  const code = codeOf(flow, found);
  const freeze = () => freezeOf(flow, link.provider, mechanismOf(flow).diagnosing.needsFeatureGate);
  if (code === "slices-not-collected") return draft(code, { cluster, freeze: freeze() }, details);
  if (code === "endpoints-not-delivered") return draft(code, { cluster, providers }, details);
  if (code === "slices-stale") {
    const frozen = found.stage === "collected" && occurrences.some((each) => each.found.fault === "differs");
    return draft(
      code,
      { cluster, stage: found.stage, ...lossesOn(flow, links), freeze: frozen ? freeze() : undefined },
      details,
    );
  }
  return draft(
    code,
    {
      cluster,
      providers,
      slices: uniq(occurrences.map((each) => `${each.link.provider.cluster} ${each.found.sliceName}`)).length,
    },
    details,
  );
}

const sliceDelivery: Rule = (flow) => {
  const occurrences = flow.consumers
    .flatMap((consumer) => (mayBeSynced(flow, consumer) ? [] : consumer.links))
    .flatMap((link) => link.breaks().map((found) => ({ link, found })));
  return [
    ...groupBy(occurrences, (each) => `${codeOf(flow, each.found)} ${each.found.stage} ${blamed(each)}`).values(),
  ].map((group) => describe(flow, group));
};

/** A provider that cannot be read, whose binding reports ready replicas, and of which Karmada has collected nothing. */
const hiddenProviderNotCollected: Rule = (flow) =>
  flow.providers.flatMap((provider) => {
    const { cluster, verified, collected } = provider;
    if (verified || collected?.length !== 0 || reportedReadyReplicas(flow, cluster) === 0) return [];
    const links = linksFrom(flow, provider);
    if (links.every(({ copies }) => copies?.length)) return [];
    return draft(
      "slices-not-collected",
      { cluster, freeze: freezeOf(flow, provider, mechanismOf(flow).diagnosing.needsFeatureGate) },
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

export const DELIVERY_RULES: Rule[] = [sliceDelivery, hiddenProviderNotCollected];
