import { sortBy } from "es-toolkit";
import type { Hit, SearchResult } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { clusterPath } from "../fleet/cluster-path";
import { servicePath } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import type { Language } from "../language/format";
import { msg } from "../language/text";
import { findServices } from "./find";
import { byName, type Match, matchView, RANK } from "./match";
import { type Limits, noMatch } from "./no-match";
import { parseQuery, type Query } from "./query";

const MAX_HITS = 20;

interface Found {
  label: string;
  match: Match;
  diagnosis?: Diagnosis;
}

function findClusters(clusters: string[], { terms, page }: Query): Found[] {
  if (terms.length > 1) return [];
  const wanted = page?.cluster ?? terms[0]?.text.replace(/^clusters?(\.[\w.]+)?\//, "");
  const rankOf = (name: string) =>
    wanted === undefined ? RANK.exactTrait : name === wanted ? RANK.exact : RANK.partial;
  return clusters
    .filter((name) => name.includes(wanted ?? ""))
    .map((label) => ({ label, match: byName(rankOf(label)) }));
}

function hitOf({ label, diagnosis, match: found }: Found): Hit {
  const match = matchView(found);
  if (!diagnosis) return { label, detail: msg("Cluster"), path: clusterPath(label), match };
  const { flow, health } = diagnosis;
  return { label, detail: match.reasons[0] ?? flow.id.kind, path: servicePath(flow.id), health, match };
}

/** The services and clusters that match best. */
export function search(
  diagnoses: readonly Diagnosis[],
  clusters: string[],
  text: string,
  { languages, ...limits }: Limits & { languages?: Language[] } = {},
): SearchResult {
  const query = parseQuery(text);
  const services = [...findServices(diagnoses, query, languages)].map(
    ([diagnosis, match]): Found => ({ label: serviceTopic(diagnosis.flow.id), diagnosis, match }),
  );
  const found = [...services, ...findClusters(clusters, query)];
  return {
    hits: sortBy(found, [({ match }) => match.rank, "label"])
      .slice(0, MAX_HITS)
      .map(hitOf),
    services: services.length,
    noMatch: found.length === 0 && query.terms.length > 0 ? noMatch(diagnoses, query, limits) : undefined,
  };
}
