export const unique = <T>(items: Iterable<T>) => [...new Set(items)];

export const sortedUnique = (items: Iterable<string>) => unique(items).sort();

/** Keeps the first item of each key. */
export function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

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

export const sum = (numbers: readonly number[]) => numbers.reduce((total, value) => total + value, 0);

/** One unknown term makes the total unknown. */
export const sumKnown = (numbers: readonly (number | null)[]) =>
  numbers.includes(null) ? null : sum(numbers as number[]);

export const byText =
  <T>(textOf: (item: T) => string) =>
  (a: T, b: T) => {
    const [left, right] = [textOf(a), textOf(b)];
    return left < right ? -1 : left > right ? 1 : 0;
  };

/** JSON with sorted keys, so that equal values give equal text. */
export const canonicalJson = (value: unknown) =>
  JSON.stringify(value, (_, item) =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(byText(([key]) => key)))
      : item,
  );
