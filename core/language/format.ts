import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import { getOrCreate } from "../util/collections";

export interface Language {
  /** A BCP 47 tag, which decides the plural rules. */
  tag: string;
  /** What the language calls itself. */
  name: string;
  /** A Unicode script, such as Han, whose text is set apart from Latin letters and digits by a space. */
  spacedScript?: string;
  /** Translations in ICU MessageFormat, by the key of the English message. */
  messages: Record<string, string>;
}

export const ENGLISH: Language = { tag: "en", name: "English", messages: {} };

/** Angle brackets are plain text in our messages. */
export const PARSER_OPTIONS = { ignoreTag: true };

/** For keys that come from the source or from a catalogue, of which there is a fixed number. */
function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const results = new Map<string, Value>();
  return (key) => getOrCreate(results, key, () => compute(key));
}

const compilerFor = cached((tag) => {
  const cardinal = new Intl.PluralRules(tag);
  // Digits are not grouped, so that a count reads the same as in kubectl's output and in the tables beside it.
  const number = new Intl.NumberFormat(tag, { useGrouping: false });
  const formatters: Formatters = {
    getNumberFormat: (_, options) => (options ? new Intl.NumberFormat(tag, options as object) : number),
    getPluralRules: (_, options) => (options?.type === "ordinal" ? new Intl.PluralRules(tag, options) : cardinal),
    getDateTimeFormat: (_, options) => new Intl.DateTimeFormat(tag, options),
  };
  return cached((pattern) => new IntlMessageFormat(pattern, tag, undefined, { ...PARSER_OPTIONS, formatters }));
});

const boundaryOf = cached((script) => new RegExp(`^(\\p{Script=${script}}[!-~]|[!-~]\\p{Script=${script}})$`, "u"));

/** Fills in an ICU message. The values are never parsed, so a name from a cluster stays as it is. */
export function format(pattern: string, values: Record<string, string>, { tag, spacedScript }: Language): string {
  const compiled = compilerFor(tag)(pattern);
  if (!spacedScript) return compiled.format(values) as string;
  // A translator cannot know which script a value is in. A boxed value comes back as a part of its own, so that
  // the characters on both sides of it can be compared.
  const boxed = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Object(value)]));
  const boundary = boundaryOf(spacedScript);
  return compiled
    .formatToParts(boxed)
    .map(({ value }) => String(value))
    .reduce((text, part) => text + (boundary.test(text.slice(-1) + part.charAt(0)) ? " " : "") + part, "");
}
