import { CATALOGUE } from "../diagnosis/catalogue";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects } from "../diagnosis/finding";
import { byText, groupBy, uniqueBy } from "../util/collections";
import { summarize } from "./report";
import type { ClusterReport } from "./types";

export function clusterReport(diagnoses: readonly Diagnosis[], name: string): ClusterReport {
  const having = (role: "providers" | "consumers") =>
    diagnoses
      .filter(({ flow }) => flow.declaration[role].includes(name))
      .map(summarize)
      .sort(byText(({ namespace, name }) => `${namespace} ${name}`));
  const felt = diagnoses.flatMap(({ flow, findings }) =>
    findings
      .filter(
        (finding) =>
          finding.rootCause &&
          finding.severity !== "info" &&
          (finding.cluster === name || (flow.declaration.consumers.includes(name) && affects(finding, name))),
      )
      .map((finding) => ({ finding, id: flow.id })),
  );
  const problems = [...groupBy(felt, ({ finding }) => `${finding.code} ${finding.cluster}`).values()].map((group) => {
    const { code, cluster, fix } = group[0].finding;
    return {
      code,
      cluster,
      fix,
      title: CATALOGUE[code].title,
      severity: group.some(({ finding }) => finding.severity === "error") ? ("error" as const) : ("warning" as const),
      services: uniqueBy(
        group.map(({ id, finding }) => ({ ...id, summary: finding.summary })),
        ({ kind, namespace, name }) => `${kind} ${namespace} ${name}`,
      ),
    };
  });
  return {
    provides: having("providers"),
    consumes: having("consumers"),
    problems: problems.sort((a, b) => a.severity.localeCompare(b.severity) || b.services.length - a.services.length),
  };
}
