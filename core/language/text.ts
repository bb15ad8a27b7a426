import { memo } from "../util/memo";

export interface Language {
  tag: string;
  /** What stands between the items of a list. */
  comma: string;
  /** By the English wording, with `{0}`, `{1}` and so on for what is filled in. */
  translations: Record<string, string>;
}

export const ENGLISH: Language = { tag: "en", comma: ", ", translations: {} };

/** Words whose language is chosen when they are shown, so that one cached diagnosis serves every reader. */
export class Message {
  constructor(readonly wordIn: (language: Language) => string) {}

  toString(): string {
    return this.wordIn(ENGLISH);
  }

  toJSON(): string {
    return this.toString();
  }
}

/** A plain string is a name or a quotation, and is the same in every language. */
export type Text = string | Message;
export type Part = Text | number | null | undefined;

// Next.js loads its own copy of the class, so `instanceof` cannot be used.
const isMessage = (value: unknown): value is Message => typeof (value as Message | null)?.wordIn === "function";

export const word = (part: Part, language: Language) => (isMessage(part) ? part.wordIn(language) : String(part ?? ""));

export const keyOfTemplate = memo((strings: readonly string[]) =>
  strings.reduce((key, string, index) => `${key}{${index - 1}}${string}`),
);

/** Chinese sets a space beside Latin letters and digits, and a translation cannot know what will be filled in. */
const NEEDS_SPACE = /^(\p{Script=Han}[!-~]|[!-~]\p{Script=Han})$/u;

export function translate(key: string, parts: readonly Part[], language: Language): string | undefined {
  if (!Object.hasOwn(language.translations, key)) return undefined;
  return language.translations[key]
    ?.split(/\{(\d+)\}/)
    .map((piece, index) => (index % 2 === 1 ? word(parts[Number(piece)], language) : piece))
    .reduce((text, piece) => text + (NEEDS_SPACE.test(text.slice(-1) + piece.charAt(0)) ? " " : "") + piece);
}

/** Marks English wording for translation. */
export const msg = (strings: TemplateStringsArray, ...parts: Part[]) =>
  new Message(
    (language) =>
      translate(keyOfTemplate(strings), parts, language) ??
      strings.reduce((text, string, index) => text + word(parts[index - 1], language) + string),
  );

/** English needs no pass of its own, as a message knows its JSON. */
export const toJson = (value: unknown, language: Language) =>
  JSON.stringify(language.tag === ENGLISH.tag ? value : inLanguage(value, language));

export type Worded<T> = T extends Message ? string : T extends object ? { [K in keyof T]: Worded<T[K]> } : T;

/** Puts every message within plain data into one language. */
export function inLanguage<T>(value: T, language: Language = ENGLISH): Worded<T> {
  if (typeof value !== "object" || value === null) return value as Worded<T>;
  if (isMessage(value)) return value.wordIn(language) as Worded<T>;
  if (Array.isArray(value)) return value.map((item) => inLanguage(item, language)) as Worded<T>;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inLanguage(item, language)])) as Worded<T>;
}
