import { Message, msg, type Part, type Text, word } from "./text";

export const commaSeparated = ([first, ...rest]: readonly Part[]) =>
  new Message((language) =>
    rest.reduce<string>(
      (items, item) => msg("{items}, {item}", { items, item }).wordIn(language),
      word(first, language),
    ),
  );

/** "a, b and c", or past the limit "a, b, c and 2 more". */
export function listed(all: readonly Part[], limit = 3): Text {
  if (all.length > limit)
    return msg("{items} and {count} more", { items: commaSeparated(all.slice(0, limit)), count: all.length - limit });
  return all.length < 2
    ? commaSeparated(all)
    : msg("{items} and {item}", { items: commaSeparated(all.slice(0, -1)), item: all.at(-1) });
}

/** Whole sentences, one after another, without those that are absent. A full-width stop brings its own space. */
export const sentences = (...all: (Text | undefined | false)[]) =>
  new Message((language) =>
    all
      .flatMap((sentence) => (sentence && word(sentence, language)) || [])
      .reduce((text, sentence) => text + (/^$|[。！？]$/.test(text) ? "" : " ") + sentence, ""),
  );

export const ratio = (part: number | string, whole: number) => msg("{part} of {whole}", { part, whole });
