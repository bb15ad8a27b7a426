import { compact } from "es-toolkit";
import type { Arrow } from "../api/types";
import type { Counts } from "../flow/types";
import { msg, type Text } from "../language/text";
import { commaSeparated, ratio } from "../language/words";

export const noCounts = (): Counts => ({ expected: 0, usable: 0, live: 0, dead: 0, unverified: 0, missing: 0 });

const plus = (one: number | null, other: number | null) => (one === null || other === null ? null : one + other);

/** One unknown term makes a total unknown. */
export function addTo(total: Counts, counts: Counts): Counts {
  total.expected = plus(total.expected, counts.expected);
  total.usable = plus(total.usable, counts.usable);
  total.live = plus(total.live, counts.live);
  total.dead = plus(total.dead, counts.dead);
  total.unverified = plus(total.unverified, counts.unverified);
  total.missing = plus(total.missing, counts.missing);
  return total;
}

type Counted = Counts & Partial<Pick<Arrow, "read" | "unready">>;

/** What the live endpoints alone do not tell. */
function besides({ read, unready, ...whole }: Counted): Text[] {
  const { live, expected, dead, unverified } = read ?? whole;
  return compact([
    dead && msg("{count} dead", { count: dead }),
    unverified && msg("{count} unverified", { count: unverified }),
    // A service with no ready endpoint adds to neither number, so the two could look whole.
    unready &&
      live &&
      live === expected &&
      msg("{count, plural, one {# service} other {# services}} not ready", { count: unready }),
    read && msg("more not read"),
  ]);
}

/** "3 of 5" claims that the three are among the five. */
const isShare = ({ live, expected, missing }: Counts) =>
  live !== null && Boolean(expected) && live <= (expected ?? 0) && (missing === null || live + missing === expected);

function inWords(counted: Counted, share: (live: number, expected: number) => Text): Text {
  const counts = counted.read ?? counted;
  const { live, expected, missing } = counts;
  if (live === null) return msg("Not read");
  return commaSeparated([
    isShare(counts) ? share(live, expected ?? 0) : msg("{count} live", { count: live }),
    ...(missing && !isShare(counts) ? [msg("{count} missing", { count: missing })] : []),
    ...besides(counted),
  ]);
}

/** An arrow's counts, in the words of a consumer's. */
export const tallyOf = (counted: Counted) =>
  inWords(counted, (live, expected) => msg("{live} of {expected} live", { live, expected }));

/** The same, short enough to stand on an arrow. */
export const labelOf = (counted: Counted) => inWords(counted, ratio);

/** How many endpoints an arrow stands for, whether or not they arrive. */
export const weightOf = ({ expected, usable, read }: Counted) =>
  Math.max(expected ?? read?.expected ?? 0, usable ?? read?.usable ?? 0);

/** The share of an arrow's endpoints that are not known to be live, from 0 to 1. */
export function lostShare(counted: Counted): number {
  const { live, dead, unverified, missing } = counted.read ?? counted;
  if (!live) return 1;
  const lost = Math.max(missing ?? 0, dead ?? 0) + (unverified ?? 0);
  return lost / (live + lost);
}

/** The counts in two lines, for a narrow cell. */
export function cellOf(counted: Counted): { share: string; rest?: Text } {
  const counts = counted.read ?? counted;
  const rest = besides(counted);
  return {
    share: counts.live === null ? "?" : isShare(counts) ? `${counts.live}/${counts.expected}` : String(counts.live),
    rest: counts.live === null ? msg("Not read") : rest.length > 0 ? commaSeparated(rest) : undefined,
  };
}
