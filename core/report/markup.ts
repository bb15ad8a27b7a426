import type { Language } from "../language/format";
import { type Text, word } from "../language/text";
import { printable } from "../util/printable";

/** Text from a cluster must not become a link, a tag or a table cell of its own. */
export const markdownText = (text: Text, language: Language) =>
  printable(word(text, language).replace(/\s+/g, " ")).replace(/[\\`*_[\]<>|~&@#]/g, "\\$&");

export function fenced(syntax: string, lines: string[]): string {
  const code = lines.map(printable).join("\n");
  const fence = "`".repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${syntax}\n${code}\n${fence}`;
}
