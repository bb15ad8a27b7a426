import { sortBy, sum, uniq } from "es-toolkit";

// What es-toolkit lacks.

export const sortedUnique = (items: Iterable<string>) => uniq([...items]).sort();

/** `Map.groupBy`, which Node 20 lacks. es-toolkit groups into an object, which reorders names that are numbers. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function getOrCreate<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

/** One unknown term makes the total unknown. */
export const sumKnown = (numbers: readonly (number | null)[]) =>
  numbers.includes(null) ? null : sum(numbers as number[]);

/** JSON with sorted keys. Hashes of it are stored in clusters, so its text must never change. */
export const canonicalJson = (value: unknown) =>
  JSON.stringify(value, (_, item) =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(sortBy(Object.entries(item), [([key]) => key]))
      : item,
  );

/** es-toolkit's `pick` makes every key optional in the type. */
export function onlyKeys(map: Record<string, string>, keys: readonly string[]): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const key in map) if (keys.includes(key)) kept[key] = map[key] as string;
  return kept;
}
