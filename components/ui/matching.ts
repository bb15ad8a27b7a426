import { sortBy } from "es-toolkit";

/** The items whose names hold the text. An equal name comes first, and then those that start with it. */
export function matching<T extends { name: string }>(items: T[], text: string): T[] {
  const wanted = text.trim().toLowerCase();
  return sortBy(
    items.filter(({ name }) => name.includes(wanted)),
    [({ name }) => Number(name !== wanted) + Number(!name.startsWith(wanted))],
  );
}
