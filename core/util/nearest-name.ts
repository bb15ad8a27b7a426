import { distance as editDistance } from "fastest-levenshtein";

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
