import { Message, msg, type Part, type Text, translate, word } from "./text";

export const count = (amount: number, noun: string, plural = `${noun}s`) =>
  new Message(
    (language) => translate(`{0} ${noun}`, [amount], language) ?? `${amount} ${amount === 1 ? noun : plural}`,
  );

export const commaSeparated = (items: readonly Part[]) =>
  new Message((language) => items.map((item) => word(item, language)).join(language.comma));

export function listed(items: readonly Part[], limit = 3): Text {
  if (items.length > limit) return msg`${commaSeparated(items.slice(0, limit))} and ${items.length - limit} more`;
  return items.length < 2 ? commaSeparated(items) : msg`${commaSeparated(items.slice(0, -1))} and ${items.at(-1)}`;
}

export const asSentence = (clause: Text) =>
  new Message((language) => word(msg`${clause}.`, language).replace(/^./, (first) => first.toUpperCase()));

export const ratio = (part: number | string, whole: number) => msg`${part} of ${whole}`;
