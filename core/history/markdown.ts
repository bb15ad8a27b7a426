import { sortBy } from "es-toolkit";
import type { FleetHistory, HistoryEntry } from "../api/types";
import { serviceTopic } from "../fleet/topics";
import { ENGLISH, type Language } from "../language/format";
import { msg, type Text, type Worded } from "../language/text";
import { listed, sentences } from "../language/words";
import { fenced, markdownText } from "../report/markup";
import { utcTime } from "../util/time";

type Entry = Worded<HistoryEntry>;

const MOST_DIFFS = 5;

/** The timeline for a post-mortem, oldest first. The steps and the end of a problem each have a line at their own time. */
export function historyMarkdown(
  history: Worded<FleetHistory>,
  controlPlane: string,
  language: Language = ENGLISH,
): string {
  const plain = (text: Text) => markdownText(text, language);
  const line = (at: number, text: string, details: string[] = []) => ({
    at,
    text: [`- **${utcTime(at)}** ${text}`, ...details.map((each) => each.replace(/^/gm, "  "))].join("\n"),
  });
  const servicesOf = ({ services, serviceCount }: Entry) => {
    const names = [...services.map(serviceTopic), ...Array(serviceCount - services.length).fill("")];
    return (
      serviceCount > 0 &&
      msg("Services ({count}): {names}.", { count: serviceCount, names: listed(names, services.length) })
    );
  };
  const detailsOf = (entry: Entry) => [
    ...[
      entry.problem?.cause && msg("Cause: {cause}", { cause: entry.problem.cause }),
      entry.problem?.effect && msg("At its worst: {effect}", { effect: entry.problem.effect }),
      servicesOf(entry),
    ].flatMap((each) => (each ? `- ${plain(each)}` : [])),
    ...entry.changes
      .slice(0, MOST_DIFFS)
      .flatMap(({ text, diff }) => [
        `- ${plain(text)}`,
        ...(diff.length > 0 ? [fenced("diff", diff).replace(/^/gm, "  ")] : []),
      ]),
    ...(entry.changeCount > MOST_DIFFS
      ? [`- ${plain(msg("and {count} more", { count: entry.changeCount - MOST_DIFFS }))}`]
      : []),
  ];
  const endOf = ({ type, title, summary, until }: Entry) =>
    until === undefined
      ? []
      : line(
          until,
          plain(type === "gap" ? msg("The gap ended.") : sentences(msg("End of: {title}.", { title }), summary)),
        );
  const lines = history.entries
    .toReversed()
    .flatMap((entry) => [
      line(entry.at, `**${plain(entry.title)}** ${plain(entry.summary)}`.trim(), detailsOf(entry)),
      ...entry.steps.map(({ at, text }) => line(at, plain(text))),
      ...[endOf(entry)].flat(),
    ]);
  const omitted = history.total - history.entries.length;
  return `${[
    `## ${plain(msg("History of {controlPlane}", { controlPlane }))}`,
    plain(
      sentences(
        msg("From {from} to {to}.", { from: utcTime(history.from), to: utcTime(history.to) }),
        history.scope,
        history.warning,
        omitted > 0 && msg("The oldest {count} entries are left out.", { count: omitted }),
      ),
    ),
    sortBy(lines, ["at"])
      .map(({ text }) => text)
      .join("\n") || plain(msg("Nothing was recorded in this range")),
  ].join("\n\n")}\n`;
}
