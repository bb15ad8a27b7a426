import type { KarmadaPart, ProblemPage, ProblemView } from "@/core/api/types";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { PART_NAMES, STATE_OF_STATUS, statusWord } from "@/core/problems/part-words";
import { printable as safe } from "@/core/util/printable";
import { SIGNS } from "./format-report";
import { colors, counted } from "./terminal";

const { bold, dim, cyan } = colors;

const MOST_NAMES = 8;

function problemLines(problem: Worded<ProblemView>): string[] {
  const { severity, title, code, effect, cause, since, sinceAtLeast, services, consumers, command, fix } = problem;
  const field = (label: string, value: string | undefined) => (value ? [`  ${dim(label.padEnd(9))} ${value}`] : []);
  const names = (all: string[]) => safe(String(listed(all, MOST_NAMES)));
  return [
    `${severity === "error" ? SIGNS.failed : SIGNS.warning} ${bold(safe(title))} ${dim(code)}`,
    `  ${safe(effect)}`,
    ...field("Cause", safe(cause)),
    ...field("Since", since && (sinceAtLeast ? `${since} or earlier` : since)),
    ...field("Services", names(services.map(serviceTopic))),
    ...field("Consumers", names(consumers)),
    ...field("See", command && cyan(safe(command))),
    ...field("Fix", safe(fix)),
    "",
  ];
}

function karmadaLines(parts: Worded<KarmadaPart>[]): string[] {
  const lines = parts
    .filter(({ status }) => status !== "up")
    .map((each) => {
      const name = safe(String(PART_NAMES[each.part](each.cluster)));
      return `  ${SIGNS[STATE_OF_STATUS[each.status]]} ${name}: ${statusWord(each)}. ${dim(safe(each.evidence))}`;
    });
  const up = parts.length - lines.length;
  return parts.length > 0 ? [`${bold("Karmada")}: ${up} of ${parts.length} parts are up`, ...lines, ""] : [];
}

/** What `diagnose` prints before the services. */
export function formatProblems({ problems, karmada }: Worded<Pick<ProblemPage, "problems" | "karmada">>): string {
  const { length } = problems;
  const heading = length === 0 ? "No problems" : counted(length, "problem");
  return [bold(heading), "", ...problems.flatMap(problemLines), ...karmadaLines(karmada), ""].join("\n");
}
