export const count = (amount: number, noun: string, plural = `${noun}s`) => `${amount} ${amount === 1 ? noun : plural}`;

export function listed(items: readonly (string | number)[], limit = 3): string {
  if (items.length > limit) return `${items.slice(0, limit).join(", ")} and ${items.length - limit} more`;
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export const ratio = (usable: number | null, expected: number | null) => `${usable ?? "?"} of ${expected ?? "?"}`;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, left] of [...a].entries()) {
    const next = [i + 1];
    for (const [j, right] of [...b].entries()) {
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, (row[j] ?? 0) + (left === right ? 0 : 1)));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** The candidate that the user most likely meant, if one is close. */
export function nearestName(name: string, candidates: readonly string[]): string | undefined {
  return [...candidates]
    .sort()
    .map((candidate) => ({ candidate, distance: editDistance(name.toLowerCase(), candidate) }))
    .filter(
      ({ candidate, distance }) =>
        distance <= 2 || name.startsWith(`${candidate}-`) || candidate.startsWith(`${name}-`),
    )
    .sort((a, b) => a.distance - b.distance)[0]?.candidate;
}
