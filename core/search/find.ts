import { uniqBy } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { ENGLISH, type Language } from "../language/format";
import { byAddress } from "./by-address";
import { byServiceName } from "./by-name";
import { byPod } from "./by-pod";
import { byCluster, byFinding, byPhrase, isBeyondAscii } from "./by-trait";
import { byName, isPartial, type Match, RANK } from "./match";
import type { Query, Term } from "./query";

/** Of a pasted line, no more hosts than this are looked for. */
const MAX_HOSTS = 8;

const MATCHERS = [byServiceName, byAddress, byPod, byCluster, byFinding];

type Matcher = (diagnosis: Diagnosis) => Match | undefined;

function byTerm(diagnosis: Diagnosis, term: Term, languages: Language[]): Match | undefined {
  let best: Match | undefined;
  for (const matcher of MATCHERS) {
    const match = matcher(diagnosis, term, languages);
    if (match && match.rank < (best?.rank ?? Infinity)) best = match;
    if (best?.rank === RANK.exact) break;
  }
  return best;
}

const together = (matches: Match[], rank: number): Match => ({
  rank,
  reasons: () =>
    uniqBy(
      matches.flatMap(({ reasons }) => reasons()),
      String,
    ),
});

function byEveryTerm(diagnosis: Diagnosis, { terms }: Query, languages: Language[]): Match | undefined {
  const matches: Match[] = [];
  for (const term of terms) {
    const match = byTerm(diagnosis, term, languages);
    if (!match) return undefined;
    matches.push(match);
  }
  const ranks = matches.map(({ rank }) => rank);
  return together(matches, matches.some(isPartial) ? Math.max(...ranks) : Math.min(RANK.exactTrait, ...ranks));
}

function byText(diagnosis: Diagnosis, query: Query, languages: Language[]): Match | undefined {
  const match = byEveryTerm(diagnosis, query, languages);
  if (match && !isPartial(match)) return match;
  const phrase = byPhrase(diagnosis, query, languages);
  return phrase && phrase.rank <= (match?.rank ?? Infinity) ? phrase : match;
}

function byPage({ flow: { id } }: Diagnosis, { page }: Query): Match | undefined {
  const shown = page?.namespace === id.namespace && page.name === id.name && (page.kind ?? id.kind) === id.kind;
  return shown ? byName(RANK.exact) : undefined;
}

/** A command or a line of a log has other words around its hosts, so it matches only in part. */
function byAnyHost(diagnosis: Diagnosis, hosts: Term[]): Match | undefined {
  const matches = hosts
    .flatMap((host) => byServiceName(diagnosis, host) ?? byAddress(diagnosis, host) ?? [])
    .filter((match) => !isPartial(match));
  return matches.length > 0 ? together(matches, RANK.partial) : undefined;
}

/** The services that a search finds. `known` are the languages in which a finding may have been read. */
export function findServices(
  diagnoses: readonly Diagnosis[],
  query: Query,
  known: Language[] = [ENGLISH],
): Map<Diagnosis, Match> {
  const { terms, words, page } = query;
  const languages = isBeyondAscii(words) ? known : [ENGLISH];
  const hosts = terms
    .filter(({ isAddress, labels, text }) => isAddress || labels.length > 1 || text.includes("://"))
    .slice(0, MAX_HOSTS);
  // The first reading that finds anything is taken as the one that was meant.
  const readings: (Matcher | false)[] = [
    page !== undefined && ((each) => byPage(each, query)),
    (each) => byText(each, query, languages),
    terms.length > 1 && hosts.length > 0 && ((each) => byAnyHost(each, hosts)),
  ];
  const found = new Map<Diagnosis, Match>();
  for (const reading of readings) {
    if (!reading || found.size > 0) continue;
    for (const diagnosis of diagnoses) {
      const match = reading(diagnosis);
      if (match) found.set(diagnosis, match);
    }
  }
  return found;
}
