import type { Worded } from "@/core/language/text";
import { checkTitle } from "@/core/report/traffic-checks";
import type { ProbeOutcome, TrafficPreview } from "@/core/traffic/request";
import { printable as safe } from "@/core/util/printable";
import { SIGNS } from "./format-report";
import { colors } from "./terminal";

const { bold, dim, yellow } = colors;

/** The Pods of one test differ only in their addresses, so a preview need not show them all. */
export function previewLines(probe: Worded<TrafficPreview["probes"][number]>, withManifest: boolean): string[] {
  const { cluster, blocked } = probe;
  const lines = blocked
    ? [`# No Pod can start in ${cluster}. ${blocked.message} ${blocked.nextStep ?? ""}`]
    : [
        ...(withManifest ? ["---", ...probe.yaml.trimEnd().split("\n")] : []),
        `# One Pod in ${cluster}. ${probe.summary}`,
        ...probe.notes.map((line) => `#   ${line}`),
      ];
  return lines.map(safe);
}

export function formatOutcome({ cluster, state, summary, notes, fix, checks, warnings }: Worded<ProbeOutcome>): string {
  const rows = checks.map((check) => ({
    ...check,
    cells: [String(checkTitle(check)), check.target, check.result].map(safe),
  }));
  const widthOf = (column: number) => Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0));
  return [
    bold(`From ${safe(cluster)}`),
    ...rows.map(({ state: own, cells, ms }) => {
      const padded = cells.map((cell, column) => cell.padEnd(widthOf(column)));
      return `  ${SIGNS[own]} ${padded.join("  ")}  ${dim(ms === undefined ? "" : `${ms} ms`)}`.trimEnd();
    }),
    ...notes.map((line) => dim(`  ${safe(line)}`)),
    ...warnings.map((line) => `  ${yellow("warning")} ${safe(line)}`),
    ...(fix ? [`  ${dim("Fix")} ${safe(fix)}`] : []),
    `${SIGNS[state]} ${safe(summary)}`,
  ].join("\n");
}
