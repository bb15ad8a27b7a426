import type { BatchResult, Planned } from "@/core/change/batch";
import type { ServiceId } from "@/core/fleet/service-id";
import { DEFAULT_KIND } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import { printable as safe } from "@/core/util/printable";
import { colors } from "./terminal";

const { bold, dim, red, yellow, green } = colors;

const OUTCOMES: Partial<Record<BatchResult["outcome"], string>> = {
  done: green("✓ done   "),
  written: "= written",
  pending: yellow("… pending"),
  failed: red("✗ failed "),
};

const titleOf = (id: ServiceId) => bold(safe(serviceTopic(id))) + (id.kind === DEFAULT_KIND ? "" : ` (${id.kind})`);

function diffLine(line: string): string[] {
  const colour = { "+": green, "-": red }[line[0] ?? ""];
  return colour ? [colour(`      ${safe(line)}`)] : [];
}

export const formatPlanned = ({ id, effects, operations, checks }: Planned, withDiffs: boolean) =>
  [
    titleOf(id),
    ...effects.map((effect) => `  ${safe(effect)}`),
    ...operations.flatMap(({ verb, title, diff }) => [
      dim(`  ${verb} ${safe(title)}`),
      ...(withDiffs ? diff.flatMap(diffLine) : []),
    ]),
    ...checks.map(({ severity, message }) =>
      severity === "info" ? dim(`  ${safe(message)}`) : `  ${yellow("warning")} ${safe(message)}`,
    ),
  ].join("\n");

export const formatSkipped = (id: ServiceId, reason: string, needless: boolean) =>
  `${needless ? dim("= left   ") : yellow("! skipped")}  ${titleOf(id)}  ${safe(reason)}`;

export const formatResult = ({ id, outcome, detail }: Worded<BatchResult>) =>
  `${OUTCOMES[outcome] ?? outcome}  ${titleOf(id)}  ${safe(detail)}`;
