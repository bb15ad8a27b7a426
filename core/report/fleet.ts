import { CATALOGUE, type Code } from "../diagnosis/catalogue";
import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, type Finding } from "../diagnosis/finding";
import type { ServiceId } from "../fleet/service-id";
import { linksOf } from "../flow/queries";
import type { Text } from "../language/text";
import { byText, groupBy, sum, uniqueBy } from "../util/collections";
import { summarize } from "./report";
import type { ServiceSummary } from "./types";

/** All that one cluster sends to another. */
export interface Feed {
  provider: string;
  consumer: string;
  services: (ServiceId & { state: "passed" | "failed" | "unknown" })[];
  endpoints: number;
}

export function feedsOf(diagnoses: Diagnosis[]): Feed[] {
  const links = diagnoses.flatMap(({ flow, findings }) =>
    linksOf(flow)
      .filter(({ provider, consumer }) => provider.cluster !== consumer && provider.ready !== 0)
      .map((link) => {
        const { provider, consumer, copies } = link;
        const lacking = findings.some(
          (finding) =>
            finding.severity === "error" &&
            affects(finding, consumer) &&
            (finding.providers?.includes(provider.cluster) ?? true),
        );
        return {
          link,
          service: {
            ...flow.id,
            state: lacking ? "failed" : copies && provider.verified ? "passed" : "unknown",
          } as const,
        };
      }),
  );
  return [...groupBy(links, ({ link }) => `${link.provider.cluster} ${link.consumer}`)]
    .sort(byText(([key]) => key))
    .map(([, group]) => ({
      provider: group[0].link.provider.cluster,
      consumer: group[0].link.consumer,
      services: group
        .map(({ service }) => service)
        .sort(byText(({ state, namespace, name }) => `${state === "passed" ? 1 : 0} ${namespace} ${name}`)),
      endpoints: sum(group.map(({ link }) => link.provider.ready ?? 0)),
    }));
}

/** One root cause, with every service in which the cluster feels it. */
export interface ClusterProblem {
  code: Code;
  title: Text;
  severity: Finding["severity"];
  /** The cluster that is at fault, which may be another. */
  cluster?: string;
  fix: Text;
  services: (ServiceId & { summary: Text })[];
}

export interface ClusterReport {
  provides: ServiceSummary[];
  consumes: ServiceSummary[];
  problems: ClusterProblem[];
}

export function clusterReport(diagnoses: Diagnosis[], name: string): ClusterReport {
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
