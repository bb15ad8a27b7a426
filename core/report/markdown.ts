import { ratio } from "../util/words";
import type { FindingView, ServiceReport } from "./types";

/** Text from a cluster must not become a link, a tag or a table cell of its own. */
const plain = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&@#]/g, "\\$&");

function fenced(code: string): string {
  const fence = "`".repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}sh\n${code}\n${fence}`;
}

const table = (rows: string[][]) =>
  rows
    .flatMap((row, index) => [
      `| ${row.map(plain).join(" | ")} |`,
      ...(index === 0 ? [`|${"---|".repeat(row.length)}`] : []),
    ])
    .join("\n");

export const describeEvidence = ({ evidence: { cluster, kind, namespace, name, selector, field } }: FindingView) =>
  `${kind} ${[namespace, name].filter(Boolean).join("/")}${selector ? ` with ${selector}` : ""} in ${cluster}, ${field}`.replace(
    "  ",
    " ",
  );

const findingBlocks = (finding: FindingView) => [
  `### ${finding.title} (\`${finding.code}\`, ${finding.severity})`,
  `${plain(finding.summary)} ${plain(finding.why)}`,
  ...(finding.quote ? [`> ${plain(finding.quote)}`] : []),
  `Evidence: ${plain(describeEvidence(finding))}`,
  fenced(finding.command),
  `Fix: ${plain(finding.fix)}`,
];

/** A report fit for a ticket. */
export function toMarkdown(service: ServiceReport, observedAt: string): string {
  const { kind, namespace, name, health, verdict, providers, consumers, findings, unread } = service;
  const causes = findings.filter(({ rootCause, severity }) => rootCause && severity !== "info");
  const rest = findings.filter((finding) => !causes.includes(finding));
  const probe = causes.length === 0 ? consumers.find(({ network }) => network.command)?.network : undefined;
  return `${[
    `## ${plain(`${namespace}/${name}`)} is ${health}`,
    `**${plain(verdict.headline)}** ${plain(verdict.reason)}`.trim(),
    plain(`${kind} on ${service.controlPlane.name}, as of ${observedAt}.`),
    ...(providers.length > 0
      ? [
          table([
            ["Provider", "Mode", "Ready endpoints"],
            ...providers.map(({ cluster, mode, ready, total, verified }) => [
              cluster,
              mode ?? "",
              ratio(ready, total) + (verified ? "" : " (unverified)"),
            ]),
          ]),
        ]
      : []),
    ...(consumers.length > 0
      ? [
          table([
            ["Consumer", "Name to call", "Usable endpoints"],
            ...consumers.map(({ cluster, dnsName, usable, expected }) => [cluster, dnsName, ratio(usable, expected)]),
          ]),
        ]
      : []),
    ...causes.flatMap(findingBlocks),
    ...(rest.length > 0
      ? ["### Also seen", rest.map(({ code, summary }) => `- \`${code}\`: ${plain(summary)}`).join("\n")]
      : []),
    ...(probe?.command ? ["### Pod network", probe.notes.map(plain).join(" "), fenced(probe.command)] : []),
    ...(unread.length > 0 ? ["### Not read", fenced(unread.map(({ command }) => command).join("\n"))] : []),
  ].join("\n\n")}\n`;
}
