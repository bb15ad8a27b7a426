import type { Diagnosis } from "../diagnosis/diagnose";
import { CATALOGUE } from "../findings/catalogue";
import type { Finding } from "../findings/finding";
import type { Language } from "../language/format";
import { msg, word } from "../language/text";
import { listed } from "../language/words";
import { sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { type Match, RANK } from "./match";
import { type Query, type Term, wordsOf } from "./query";

/** Fewer letters begin some word of nearly every finding. */
const MIN_PART = 3;

/** Scripts such as Han put no spaces between words. */
export const isBeyondAscii = (text: string) => /[^ -~]/.test(text);

export function byCluster({ flow: { providers, consumers } }: Diagnosis, { text }: Term): Match | undefined {
  const having = (members: { cluster: string }[]) => members.filter(({ cluster }) => cluster.includes(text));
  const names = [...having(providers), ...having(consumers)].map(({ cluster }) => cluster);
  if (names.length === 0) return undefined;
  const exact = names.includes(text);
  const reasons = () => {
    const clusters = exact ? [text] : sortedUnique(names);
    return [
      msg("{clusters} {count, plural, =1 {is} other {are}} among its clusters", {
        clusters: listed(clusters),
        count: clusters.length,
      }),
    ];
  };
  return { rank: exact ? RANK.exactTrait : RANK.partialTrait, reasons };
}

const through = ({ code, summary }: Finding, rank: number): Match => ({
  rank,
  reasons: () => [msg("Finding {code}: {summary}", { code, summary })],
});

/** The title and the summary of each finding. No phrase can span the bar between them. */
const wordingsIn = memo((language: Language) =>
  memo((findings: Finding[]) =>
    findings.map(({ code, summary }) =>
      ["", wordsOf(word(CATALOGUE[code].title, language)), "|", wordsOf(word(summary, language)), ""].join(" "),
    ),
  ),
);

function findingWith({ findings }: Diagnosis, needle: string, languages: Language[]): Finding | undefined {
  if (findings.length === 0) return undefined;
  for (const language of languages) {
    const index = wordingsIn(language)(findings).findIndex((words) => words.includes(needle));
    if (index >= 0) return findings[index];
  }
  return undefined;
}

/** Matches several words that stand together in a finding. The last may be unfinished. */
export function byPhrase(diagnosis: Diagnosis, { terms, words }: Query, languages: Language[]): Match | undefined {
  const unspaced = isBeyondAscii(words);
  if (!words || (terms.length < 2 && !unspaced)) return undefined;
  const whole = findingWith(diagnosis, unspaced ? words : ` ${words} `, languages);
  const finding = whole ?? findingWith(diagnosis, ` ${words}`, languages);
  return finding && through(finding, whole ? RANK.exactTrait : RANK.partialTrait);
}

/** Matches a finding's code, or the beginning of one of its words. */
export function byFinding(diagnosis: Diagnosis, { text, words }: Term, languages: Language[]): Match | undefined {
  const { findings } = diagnosis;
  const coded = findings.find(({ code }) => code === text);
  if (coded) return through(coded, RANK.exactTrait);
  const needle = isBeyondAscii(words) ? words : words.length < MIN_PART ? ` ${words} ` : ` ${words}`;
  const finding =
    findings.find(({ code }) => code.includes(text)) ?? (words ? findingWith(diagnosis, needle, languages) : undefined);
  return finding && through(finding, RANK.partialTrait);
}
