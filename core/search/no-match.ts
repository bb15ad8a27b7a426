import { uniq } from "es-toolkit";
import type { NoMatch } from "../api/search";
import type { Diagnosis } from "../diagnosis/diagnose";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import type { Query } from "./query";

/** What keeps a user's list of services from being whole. */
export interface Limits {
  scope?: Text;
  loading?: boolean;
}

/** A URL is named by its host alone, as the rest was not looked for and may hold a password. */
function whatWasSearched({ terms, page }: Query, count: number): Text {
  const [first, ...more] = terms;
  if (page?.name)
    return msg("The service {service} was looked for among {count, plural, one {# service} other {# services}}.", {
      service: `${page.namespace}/${page.name}`,
      count,
    });
  if (first && more.length === 0 && (first.isAddress || first.addressStart))
    return msg(
      "The address {address} was looked for among the endpoints, orphaned slices, cluster IPs and load balancers of {count, plural, one {# service} other {# services}}.",
      { address: first.isAddress ? first.host : first.addressStart, count },
    );
  return msg(
    "“{text}” was looked for among the names, DNS names, Pods, addresses, clusters and findings of {count, plural, one {# service} other {# services}}.",
    { text: terms.map(({ text, host }) => (/:\/\/|@/.test(text) && host) || text).join(" "), count },
  );
}

function unreadMembers(diagnoses: readonly Diagnosis[]): Text | undefined {
  const clusters = new Set<string>();
  const refusals = new Map<string, Text>();
  for (const { flow } of diagnoses)
    for (const { cluster, unreadable } of [...flow.providers, ...flow.consumers]) {
      if (!unreadable) continue;
      clusters.add(cluster);
      if (unreadable.why === "forbidden") refusals.set(cluster, unreadable.message);
    }
  if (clusters.size === 0) return undefined;
  return sentences(
    msg("{clusters} could not be read, so a match there may have been missed.", {
      clusters: listed([...clusters].sort()),
    }),
    ...uniq([...refusals.values()]).slice(0, 3),
  );
}

/** Says what was searched in vain, and what could not be searched. */
export function noMatch(diagnoses: readonly Diagnosis[], query: Query, { scope, loading }: Limits): NoMatch {
  const gaps = [unreadMembers(diagnoses), loading && msg("Some services are still being read."), scope];
  return {
    searched: whatWasSearched(query, diagnoses.length),
    unsearched: gaps.some(Boolean) ? sentences(...gaps) : undefined,
  };
}
