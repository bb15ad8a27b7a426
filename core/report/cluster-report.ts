import { sortBy, uniqBy } from "es-toolkit";
import type { ClusterProblem, ClusterReport, ClusterView } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { CATALOGUE, type Code } from "../findings/catalogue";
import { affects } from "../findings/finding";
import { serviceKey } from "../fleet/service-id";
import type { Text } from "../language/text";
import { groupBy } from "../util/collections";
import { clusterVerdict } from "./cluster-verdict";
import { summarize } from "./report";

const OUTAGES: Code[] = ["cluster-not-ready", "cluster-unreadable"];

/** `scope` says why there may be more services than these, and `loading` that more are yet to come. */
export function clusterReport(
  diagnoses: readonly Diagnosis[],
  cluster: ClusterView,
  { scope, loading = false }: { scope?: Text; loading?: boolean } = {},
): ClusterReport {
  const { name } = cluster;
  const having = (role: "providers" | "consumers") =>
    sortBy(diagnoses.filter(({ flow }) => flow.declaration[role].includes(name)).map(summarize), [
      ({ namespace, name }) => `${namespace} ${name}`,
    ]);
  const felt = diagnoses.flatMap(({ flow, findings, health }) =>
    findings
      .filter(
        (finding) =>
          finding.rootCause &&
          finding.severity !== "info" &&
          (finding.cluster === name || (flow.declaration.consumers.includes(name) && affects(finding, name))),
      )
      .map((finding) => ({ finding, id: flow.id, health })),
  );
  const groups = [...groupBy(felt, ({ finding }) => `${finding.code} ${finding.cluster}`).values()];
  const ranked = groups.map((group) => {
    const { code, cluster, fix } = group[0].finding;
    const hits = uniqBy(group, ({ id }) => serviceKey(id));
    const isError = group.some(({ finding }) => finding.severity === "error");
    const problem: ClusterProblem = {
      code,
      cluster,
      fix,
      title: CATALOGUE[code].title,
      severity: isError ? "error" : "warning",
      services: hits.map(({ id, finding }) => ({ ...id, summary: finding.summary })),
    };
    const isOutage = cluster === name && OUTAGES.includes(code);
    const broken = hits.filter(({ health }) => health === "broken").length;
    return { problem, harm: [Number(isOutage), Number(isError), isError ? broken : 0, hits.length] };
  });
  const problems = ranked
    .sort((a, b) => b.harm.map((amount, place) => amount - (a.harm[place] ?? 0)).find(Boolean) ?? 0)
    .map(({ problem }) => problem);
  const consumes = having("consumers");
  const states = consumes.map(({ consumers }) => consumers.find((each) => each.cluster === name)?.state ?? "unknown");
  return {
    verdict: clusterVerdict({ cluster, states, problems, scope, loading }),
    scope,
    provides: having("providers"),
    consumes,
    problems,
  };
}
