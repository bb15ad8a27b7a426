import type { Diagnosis } from "../diagnosis/diagnose";
import { HEALTHS, type Health } from "../diagnosis/health";
import { serviceKey } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import { byText, sortedUnique, unique } from "../util/collections";
import { memo } from "../util/memo";
import { summarize } from "./report";
import type { ServicePage, ServiceSummary } from "./types";

export interface Filters {
  q?: string;
  namespace?: string;
  cluster?: string;
  health?: Health;
  offset?: number;
  limit?: number;
}

const clustersOf = ({ providers, consumers }: Pick<ServiceSummary, "providers" | "consumers">) =>
  [...providers, ...consumers].map(({ cluster }) => cluster);

const entryOf = memo((diagnosis: Diagnosis) => {
  const summary = summarize(diagnosis);
  const clusters = unique(clustersOf(summary));
  return {
    summary,
    clusters,
    rank: `${HEALTHS.indexOf(summary.health)} ${serviceKey(summary)}`,
    text: [serviceTopic(summary), ...clusters, ...summary.codes].join(" ").toLowerCase(),
  };
});

const indexOf = memo((diagnoses: readonly Diagnosis[]) => {
  const entries = diagnoses.map(entryOf).sort(byText(({ rank }) => rank));
  return {
    entries,
    namespaces: sortedUnique(entries.map(({ summary }) => summary.namespace)),
    clusters: sortedUnique(entries.flatMap(({ clusters }) => clusters)),
  };
});

/** Problems sort first. */
export function listServices(
  diagnoses: readonly Diagnosis[],
  { q = "", namespace, cluster, health, offset = 0, limit = Infinity }: Filters,
): ServicePage {
  const { entries, ...facets } = indexOf(diagnoses);
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const matching = entries
    .filter(
      ({ summary, clusters, text }) =>
        (!namespace || summary.namespace === namespace) &&
        (!cluster || clusters.includes(cluster)) &&
        words.every((each) => text.includes(each)),
    )
    .map(({ summary }) => summary);
  const healths = { broken: 0, degraded: 0, unknown: 0, healthy: 0 };
  for (const summary of matching) healths[summary.health]++;
  const shown = health ? matching.filter((summary) => summary.health === health) : matching;
  return { services: shown.slice(offset, offset + limit), total: shown.length, healths, ...facets };
}
