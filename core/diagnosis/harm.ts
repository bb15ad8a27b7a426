import { sum } from "es-toolkit";
import { HOPS, SEVERITIES } from "../findings/catalogue/scope";
import { affects, type Finding, isInconclusive } from "../findings/finding";
import type { Flow } from "../flow/types";
import { reachesNothing } from "./outlets";

/** Ranks are compared number by number, and the lower one sorts first. */
function rankOf({ consumers }: Flow, finding: Finding): number[] {
  const { severity, rootCause, hop, held } = finding;
  const hurt = severity === "error" ? consumers.filter(({ cluster }) => affects(finding, cluster)) : [];
  return [
    Number(severity === "info"),
    Number(!rootCause),
    SEVERITIES.indexOf(severity),
    Number(isInconclusive(finding)),
    -hurt.filter(({ supply }) => reachesNothing(supply)).length,
    -sum(hurt.map(({ dead, missing }) => (dead ?? 0) + (missing ?? 0))),
    Number(held !== undefined),
    // A warning about the declaration alone stops no call, so it sorts after other warnings.
    Number(severity === "warning" && hop === "declared"),
    HOPS.indexOf(hop),
  ];
}

/** The cause that does most harm comes first. */
export function byHarm(flow: Flow, findings: Finding[]): Finding[] {
  const nameOf = ({ code, cluster, summary }: Finding) => `${code} ${cluster} ${summary}`;
  return findings
    .map((finding) => ({ finding, rank: rankOf(flow, finding) }))
    .sort(
      (a, b) =>
        a.rank.map((place, index) => place - (b.rank[index] ?? 0)).find(Boolean) ??
        (nameOf(a.finding) < nameOf(b.finding) ? -1 : 1),
    )
    .map(({ finding }) => finding);
}
