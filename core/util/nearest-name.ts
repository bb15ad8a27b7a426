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
