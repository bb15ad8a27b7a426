import type { ConsumerView, FindingView, ServiceReport } from "../api/types";
import { isCause } from "../findings/finding";
import { ENGLISH, type Language } from "../language/format";
import { msg, type Text, type Worded } from "../language/text";
import { printable } from "../util/printable";
import { fenced, markdownText } from "./markup";

export function describeEvidence({
  evidence: { cluster, kind, namespace, name, selector, field },
}: Worded<FindingView>): Text {
  const object = `${kind} ${[namespace, name].filter(Boolean).join("/")}`.trim();
  return selector
    ? msg("{object} with {selector} in {cluster}, {field}", { object, selector, cluster, field })
    : msg("{object} in {cluster}, {field}", { object, cluster, field });
}

const heldNote = (asOf: string) => msg("This is as of {time}, and cannot be checked now.", { time: asOf });

/** A member's counts, with the time of the last read if it cannot be read now. */
export const withAge = ({ tally, unread }: Pick<Worded<ConsumerView>, "tally" | "unread">): Text =>
  unread?.since ? msg("{tally} (last read {time})", { tally, time: unread.since }) : tally;

/** A report fit for a ticket. */
export function toMarkdown(service: Worded<ServiceReport>, observedAt: string, language: Language = ENGLISH): string {
  const { kind, namespace, name, health, verdict, providers, consumers, findings, unread } = service;
  const plain = (text: Text) => markdownText(text, language);
  const table = (head: Text[], rows: Text[][]) =>
    rows.length === 0
      ? []
      : [head, ...rows]
          .flatMap((row, index) => [
            `| ${row.map(plain).join(" | ")} |`,
            ...(index === 0 ? [`|${"---|".repeat(row.length)}`] : []),
          ])
          .join("\n");
  const section = (title: Text, ...blocks: string[]) => [`### ${plain(title)}`, ...blocks];
  const findingBlocks = (finding: Worded<FindingView>) => [
    `### ${printable(finding.title)} (\`${finding.code}\`, ${finding.severity})`,
    `${plain(finding.summary)} ${plain(finding.why)}`,
    ...(finding.asOf ? [plain(heldNote(finding.asOf))] : []),
    ...(finding.quote ? [`> ${plain(finding.quote)}`] : []),
    plain(msg("Evidence: {evidence}", { evidence: describeEvidence(finding) })),
    fenced("sh", [finding.command]),
    plain(msg("Fix: {fix}", { fix: finding.fix })),
  ];
  const causes = findings.filter(isCause);
  const rest = findings.filter((finding) => !causes.includes(finding));
  const probe = causes.length === 0 ? consumers.find(({ network }) => network.command)?.network : undefined;
  return `${[
    `## ${plain(msg("{namespace}/{name} is {health, select, broken {broken} degraded {degraded} healthy {healthy} other {unknown}}", { namespace, name, health }))}`,
    `**${plain(verdict.headline)}** ${plain(verdict.reason)}`.trim(),
    plain(
      msg("{kind} on {controlPlane}, as of {time}.", {
        kind,
        controlPlane: service.controlPlane.name,
        time: observedAt,
      }),
    ),
    service.asOf ? plain(heldNote(service.asOf)) : [],
    table(
      [msg("Provider"), msg("Mode"), msg("Ready endpoints")],
      providers.map((provider) => [provider.cluster, provider.mode ?? "", withAge(provider)]),
    ),
    table(
      [msg("Consumer"), msg("Name to call"), msg("Endpoints")],
      consumers.map((consumer) => [consumer.cluster, consumer.dnsName, withAge(consumer)]),
    ),
    table(
      [msg("Traffic test from"), msg("Time"), msg("Result")],
      consumers.flatMap(({ cluster, network: { test } }) => (test ? [[cluster, test.at, test.summary]] : [])),
    ),
    causes.flatMap(findingBlocks),
    rest.length > 0
      ? section(msg("Also seen"), rest.map(({ code, summary }) => `- \`${code}\`: ${plain(summary)}`).join("\n"))
      : [],
    probe?.command ? section(msg("Pod network"), probe.notes.map(plain).join(" "), fenced("sh", [probe.command])) : [],
    unread.length > 0
      ? section(
          msg("Not read"),
          fenced(
            "sh",
            unread.map(({ command }) => command),
          ),
        )
      : [],
  ]
    .flat()
    .join("\n\n")}\n`;
}
