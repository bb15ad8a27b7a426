import { sortBy, uniq } from "es-toolkit";
import type { ServicePage, ServiceSummary } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { HEALTHS, type Health } from "../findings/standing";
import { serviceKey } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import { sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { summarize } from "./report";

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
  const clusters = uniq(clustersOf(summary));
  return {
    summary,
    clusters,
    health: summary.health,
    namespace: summary.namespace,
    rank: `${HEALTHS.indexOf(summary.health)} ${serviceKey(summary)}`,
    text: [serviceTopic(summary), ...clusters, ...summary.codes].join(" ").toLowerCase(),
  };
});

const indexOf = memo((diagnoses: readonly Diagnosis[]) => {
  const entries = sortBy(diagnoses.map(entryOf), [({ rank }) => rank]);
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
  const healths = { broken: 0, degraded: 0, unknown: 0, healthy: 0 };
  const services: ServiceSummary[] = [];
  let total = 0;
  for (const entry of entries) {
    if (
      (namespace && entry.namespace !== namespace) ||
      (cluster && !entry.clusters.includes(cluster)) ||
      !words.every((each) => entry.text.includes(each))
    )
      continue;
    healths[entry.health]++;
    if (health && entry.health !== health) continue;
    if (total++ >= offset && services.length < limit) services.push(entry.summary);
  }
  return { services, total, healths, ...facets };
}
