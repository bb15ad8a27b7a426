import type { FindingView, ServiceReport, State } from "@/core/api/types";
import { isCause } from "@/core/findings/finding";
import type { Health } from "@/core/findings/standing";
import { DEFAULT_KIND } from "@/core/fleet/service-kinds";
import type { Worded } from "@/core/language/text";
import { describeEvidence, withAge } from "@/core/report/markdown";
import { groupBy } from "@/core/util/collections";
import { printable as safe } from "@/core/util/printable";
import { utcTime } from "@/core/util/time";
import { colors } from "./terminal";

const { bold, dim, red, yellow, green, cyan } = colors;

const HEALTH: Record<Health, string> = {
  broken: red("✗ broken"),
  degraded: yellow("! degraded"),
  unknown: dim("? unknown"),
  healthy: green("✓ healthy"),
};
export const SIGNS: Record<State, string> = {
  passed: green("✓"),
  failed: red("✗"),
  warning: yellow("!"),
  waiting: dim("…"),
  unknown: dim("?"),
};

function clusterLines({ providers, consumers }: Worded<ServiceReport>): string[] {
  const width = Math.max(0, ...[...providers, ...consumers].map(({ cluster }) => cluster.length));
  const line = (role: string, state: State, cluster: string, rest: string) =>
    `  ${dim(role)}  ${SIGNS[state]} ${safe(cluster).padEnd(width)}  ${rest}`;
  return [
    ...providers.map((provider) => line("provider", provider.state, provider.cluster, String(withAge(provider)))),
    ...consumers.map((consumer) =>
      line("consumer", consumer.state, consumer.cluster, `${withAge(consumer)}  ${dim(safe(consumer.dnsName))}`),
    ),
    ...consumers.flatMap(({ cluster, network: { test } }) =>
      test ? line("traffic ", test.state, cluster, `${safe(test.summary)}  ${dim(utcTime(test.at))}`) : [],
    ),
  ];
}

const causeLines = (finding: Worded<FindingView>) => [
  "",
  `  ${finding.severity === "error" ? SIGNS.failed : SIGNS.warning} ${bold(finding.title)} ${dim(finding.code)}`,
  `    ${safe(finding.summary)}`,
  ...(finding.quote ? [`    ${dim("Said")}  ${safe(finding.quote)}`] : []),
  `    ${dim("Proof")} ${safe(String(describeEvidence(finding)))}`,
  `    ${dim("See")}   ${cyan(safe(finding.command))}`,
  `    ${dim("Fix")}   ${safe(finding.fix)}`,
];

function serviceLines(service: Worded<ServiceReport>, detailed: boolean): string[] {
  const { namespace, name, kind, health, verdict, findings, consumers, unread } = service;
  const title = `${service.starting ? dim("… converging") : HEALTH[health]}  ${bold(safe(`${namespace}/${name}`))} ${dim(kind)}`;
  if (!detailed && health === "healthy") return [title];
  const causes = findings.filter(isCause);
  const rest = findings.filter((finding) => !causes.includes(finding));
  const probed =
    health === "healthy"
      ? consumers.find(({ network }) => network.command && network.notes.length > 0 && network.test?.state !== "passed")
      : undefined;
  return [
    title,
    `  ${safe(causes.length > 0 ? verdict.headline : `${verdict.headline} ${verdict.reason}`)}`,
    ...(service.providers.length + consumers.length > 0 ? ["", ...clusterLines(service)] : []),
    ...causes.flatMap(causeLines),
    ...(rest.length > 0
      ? [
          "",
          ...rest.map(({ code, summary, rootCause, converging }) =>
            dim(`  ${converging ? "converging" : rootCause ? "note" : "follows"}: ${safe(summary)} (${code})`),
          ),
        ]
      : []),
    ...(probed
      ? [
          "",
          ...probed.network.notes.map((line) => `  ${safe(line)}`),
          `  Test the pod network with ${cyan(safe(`fairlead probe ${namespace}/${name}${kind === DEFAULT_KIND ? "" : ` --kind ${kind}`}`))}, or by hand from ${safe(probed.cluster)}:`,
          `    ${cyan(safe(probed.network.command ?? ""))}`,
        ]
      : []),
    ...(unread.length > 0
      ? [
          "",
          ...unread.flatMap(({ cluster, kinds, command }) => [
            `  Not read in ${safe(cluster)}: ${kinds.join(", ")}`,
            `    ${cyan(safe(command))}`,
          ]),
        ]
      : []),
    "",
  ];
}

export function formatReport(services: Worded<ServiceReport>[]): string {
  if (services.length === 0) return "There are no multi-cluster services.";
  const tally = [...groupBy(services, ({ health }) => health)]
    .map(([health, group]) => `${group.length} ${health}`)
    .join(", ");
  const lines = services.flatMap((service) => serviceLines(service, services.length === 1));
  return [...lines, ...(services.length > 1 ? [`${services.length} services: ${tally}`] : [])].join("\n").trimEnd();
}
