import type { Text } from "../language/text";

/** The best first. A trait is something that many services share: a namespace, a cluster or a finding. */
export const RANK = { exact: 0, exactTrait: 1, partial: 2, partialTrait: 3 } as const;

export interface Match {
  rank: number;
  /** Why it matched, where that is not by its name. It is worked out only for the matches that are shown. */
  reasons(): Text[];
}

export const byName = (rank: number): Match => ({ rank, reasons: () => [] });

export const isPartial = ({ rank }: Pick<Match, "rank">) => rank >= RANK.partial;

export const matchView = (match: Match) => ({ partial: isPartial(match), reasons: match.reasons() });

/** Many values as one string, which takes far less memory than a set, and can be searched by a value's beginning. */
export const packed = (values: Iterable<string>) => ["", ...new Set(values), ""].join(" ");
