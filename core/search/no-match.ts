import type { NoMatch } from "../api/search";
import type { Diagnosis } from "../diagnosis/diagnose";
import type { Unknown } from "../fleet/reader";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { memo } from "../util/memo";
import type { Query } from "./query";

const MAX_REFUSALS = 3;

/** What keeps a user's list of services from being whole. */
export interface Limits {
  scope?: Text;
  loading?: boolean;
}

/** A URL is named by its host alone, as the rest was not looked for and may hold a password. */
function whatWasSearched({ terms, page }: Query, count: number): Text {
  const [first, ...more] = terms;
  if (page?.name)
    return msg("Searched {count, plural, one {# service} other {# services}} for {service}.", {
      service: `${page.namespace}/${page.name}`,
      count,
    });
  if (first && more.length === 0 && (first.isAddress || first.addressStart))
    return msg(
      "Searched the endpoints, orphaned slices, cluster IPs and load balancers of {count, plural, one {# service} other {# services}} for {address}.",
      { address: first.isAddress ? first.host : first.addressStart, count },
    );
  return msg(
    "Searched the names, DNS names, Pods, addresses, clusters and findings of {count, plural, one {# service} other {# services}} for “{text}”.",
    { text: terms.map(({ text, host }) => (/:\/\/|@/.test(text) && host) || text).join(" "), count },
  );
}

const unreadMembers = memo((diagnoses: readonly Diagnosis[]): Text[] => {
  const unread = new Map<string, Unknown>();
  for (const { flow } of diagnoses)
    for (const { cluster, unreadable } of [...flow.providers, ...flow.consumers])
      if (unreadable) unread.set(cluster, unreadable);
  if (unread.size === 0) return [];
  const refusals = [...unread.values()].filter(({ why }) => why === "forbidden").map(({ message }) => message);
  return [
    msg("{clusters} could not be read, so a match there may have been missed.", {
      clusters: listed([...unread.keys()].sort()),
    }),
    ...refusals.slice(0, MAX_REFUSALS),
  ];
});

/** Says what was searched in vain, and what could not be searched. */
export function noMatch(diagnoses: readonly Diagnosis[], query: Query, { scope, loading }: Limits): NoMatch {
  const gaps = [...unreadMembers(diagnoses), loading && msg("Some services are still being read."), scope];
  return {
    searched: whatWasSearched(query, diagnoses.length),
    unsearched: gaps.some(Boolean) ? sentences(...gaps) : undefined,
  };
}
