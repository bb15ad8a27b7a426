import { ENGLISH, format, type Language } from "./format";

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

/** The arguments of a message. `meaning` is not shown: it tells apart two messages that have the same English. */
export type Values = { meaning?: string } & Record<string, Part | boolean>;

/** A string that is written in the source. Text from a user or a cluster must never be parsed as a message. */
export type Literal<English extends string> = string extends English ? never : English;

// Next.js loads its own copy of the class, so `instanceof` cannot be used.
const isMessage = (value: unknown): value is Message => typeof (value as Message | null)?.wordIn === "function";

export const word = (part: Part | boolean, language: Language) =>
  isMessage(part) ? part.wordIn(language) : String(part ?? "");

/** The key of a message in the catalogues. */
export const keyOf = (english: string, meaning?: string) => (meaning ? `${english} [${meaning}]` : english);

const translationOf = (key: string, { messages }: Language) =>
  Object.hasOwn(messages, key) ? messages[key] : undefined;

function fillIn(pattern: string, values: Values, language: Language): string {
  // Most messages have neither an argument nor a quote for ICU to read.
  if (!/[{']/.test(pattern)) return pattern;
  const worded: Record<string, string> = {};
  for (const name in values) worded[name] = word(values[name], language);
  return format(pattern, worded, language);
}

/**
 * Marks a whole sentence or label for translation. It is written in ICU MessageFormat:
 * `msg("{cluster} lacks {count, plural, one {# endpoint} other {# endpoints}}.", { cluster, count })`.
 */
export const msg = <English extends string>(english: Literal<English>, values: Values = {}) =>
  new Message((language) =>
    fillIn(translationOf(keyOf(english, values.meaning), language) || english, values, language),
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
