import { groupBy } from "es-toolkit";
import type { NoMatch } from "../api/search";
import type { ServicePage } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { HEALTHS, type Health } from "../findings/standing";
import { serviceKey } from "../fleet/service-id";
import type { Language } from "../language/format";
import { msg } from "../language/text";
import { findServices } from "../search/find";
import { matchView } from "../search/match";
import { type Limits, noMatch } from "../search/no-match";
import { parseQuery } from "../search/query";
import { sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { contributionOf } from "./cluster-sums";
import { clusterTotals } from "./cluster-totals";
import { summarize } from "./report";

export interface Filters {
  q?: string;
  namespace?: string;
  cluster?: string;
  health?: Health;
  offset?: number;
  limit?: number;
}

const entryOf = memo((diagnosis: Diagnosis) => {
  const summary = summarize(diagnosis);
  return {
    diagnosis,
    summary,
    ...contributionOf(diagnosis),
    health: summary.health,
    namespace: summary.namespace,
    rank: `${HEALTHS.indexOf(summary.health)} ${serviceKey(summary)}`,
  };
});

const indexOf = memo((diagnoses: readonly Diagnosis[]) => {
  const entries = diagnoses.map(entryOf).sort((a, b) => (a.rank < b.rank ? -1 : 1));
  const clusters = new Set<string>();
  for (const entry of entries) for (const cluster of entry.clusters) clusters.add(cluster);
  return {
    entries,
    namespaces: sortedUnique(entries.map(({ namespace }) => namespace)),
    clusters: sortedUnique(clusters),
  };
});

const filteredOut = (count: number): NoMatch => ({
  searched: msg("The search finds {count, plural, one {# service} other {# services}}, which the other filters hide.", {
    count,
  }),
});

/** Problems sort first. In a search, that is the order among matches that are equally good. */
export function listServices(
  diagnoses: readonly Diagnosis[],
  { q = "", namespace, cluster, health, offset = 0, limit = Infinity }: Filters,
  { languages, ...limits }: Limits & { languages?: Language[] } = {},
): ServicePage {
  const { entries, ...facets } = indexOf(diagnoses);
  const query = parseQuery(q);
  const found = query.terms.length > 0 ? findServices(diagnoses, query, languages) : undefined;
  const healths = { broken: 0, degraded: 0, unknown: 0, healthy: 0 };
  const passing: typeof entries = [];
  for (const entry of entries) {
    if (found && !found.has(entry.diagnosis)) continue;
    if ((namespace && entry.namespace !== namespace) || (cluster && !entry.clusters.includes(cluster))) continue;
    healths[entry.health]++;
    if (!health || entry.health === health) passing.push(entry);
  }
  // An object lists keys that are numbers in ascending order.
  const ordered = found
    ? Object.values(groupBy(passing, ({ diagnosis }) => found.get(diagnosis)?.rank ?? 0)).flat()
    : passing;
  const inVain = found && passing.length === 0;
  return {
    services: ordered.slice(offset, offset + limit).map(({ diagnosis, summary }) => {
      const match = found?.get(diagnosis);
      return match ? { ...summary, match: matchView(match) } : summary;
    }),
    total: passing.length,
    healths,
    ...facets,
    totals: clusterTotals(passing),
    scope: limits.scope,
    noMatch: inVain ? (found.size > 0 ? filteredOut(found.size) : noMatch(diagnoses, query, limits)) : undefined,
  };
}
