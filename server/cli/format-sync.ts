import type { Worded } from "@/core/language/text";
import type { ClusterResult, SyncPreview } from "@/core/plan/preview";
import { printable as safe } from "@/core/util/printable";
import { colors } from "./terminal";

const { bold, dim, red, yellow, green } = colors;
const MAX_DIFF_LINES = 20;

const OUTCOMES: Record<Worded<ClusterResult>["outcome"], string> = {
  done: green("✓ done"),
  unchanged: dim("= unchanged"),
  pending: yellow("… pending"),
  skipped: yellow("! skipped"),
  failed: red("✗ failed"),
};

function diffLines(added: string[], removed: string[]): string[] {
  const lines = [
    ...added.map((line) => green(`      + ${safe(line)}`)),
    ...removed.map((line) => red(`      - ${safe(line)}`)),
  ];
  return lines.length > MAX_DIFF_LINES
    ? [...lines.slice(0, MAX_DIFF_LINES), dim(`      and ${lines.length - MAX_DIFF_LINES} more`)]
    : lines;
}

export const formatPreview = ({ holds, clusters }: Worded<SyncPreview>) =>
  [
    ...holds.map(({ reason }) => safe(reason)),
    ...clusters.flatMap(({ cluster, changes, holds: held, denied, failures }) => [
      bold(safe(cluster)),
      ...failures.map((reason) => `  ${red("failing")} ${safe(reason)}`),
      ...changes.flatMap(({ action, kind, name, via, reason, added, removed }) => [
        `  ${action} ${kind} ${safe(name)}${via === "work" ? " through a Work" : ""}`,
        dim(`    ${safe(reason)}`),
        ...diffLines(added, removed),
      ]),
      ...held.map(
        ({ code, reason }) => `  ${code === "other-owner" ? red("blocked") : yellow("note")} ${safe(reason)}`,
      ),
      ...denied.map((right) => `  ${red("denied")} These credentials may not ${safe(right)}.`),
      ...(changes.length + held.length + failures.length === 0 ? [dim("  Nothing to change.")] : []),
    ]),
  ].join("\n");

export const formatResults = (results: Worded<ClusterResult>[]) =>
  results
    .map(({ cluster, outcome, detail }) => `${OUTCOMES[outcome]}  ${bold(safe(cluster))}  ${safe(detail)}`)
    .join("\n");
