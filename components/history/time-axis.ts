import { range } from "es-toolkit";
import type { Period } from "@/core/history/period";

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const STEPS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 5, 10, 30].map((count) => count * DAY),
].sort((a, b) => a - b);
const MOST_TICKS = 8;

/** Round times in UTC, as everywhere in the console, and the label of each. */
export function timeAxis({ from, to }: Period) {
  const step =
    STEPS.find((each) => (to - from) / each <= MOST_TICKS) ?? Math.ceil((to - from) / MOST_TICKS / DAY) * DAY;
  return {
    ticks: range(Math.ceil(from / step) * step, to + 1, step),
    label(at: number) {
      const iso = new Date(at).toISOString();
      return at % DAY === 0 ? iso.slice(5, 10) : iso.slice(11, step < MINUTE ? 19 : 16);
    },
  };
}
