import { ENGLISH, type Language } from "../language/format";
import { Message, type Text, word } from "../language/text";

/** JSON of the words in each language, by its tag. It is stored worded, so that it outlives the message that made it. */
export function keepText(text: Text, languages: readonly Language[]): string {
  const english = String(text);
  const translations = languages
    .filter(({ tag }) => tag !== ENGLISH.tag)
    .map((language) => [language.tag, word(text, language)])
    .filter(([, translation]) => translation !== english);
  return JSON.stringify({ [ENGLISH.tag]: english, ...Object.fromEntries(translations) });
}

export const keptText = (kept: string) =>
  new Message(({ tag }) => {
    const wordings: Record<string, string> = JSON.parse(kept);
    return wordings[tag] ?? wordings[ENGLISH.tag] ?? "";
  });
