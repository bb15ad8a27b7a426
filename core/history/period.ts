import { DEFAULT_RANGE } from "../api/history";
import { msg, type Text } from "../language/text";
import { parseSpan } from "../util/time";

export interface Period {
  from: number;
  to: number;
}

/** What was asked for. `range` counts back from `to`, which is now by default. */
export interface AskedPeriod extends Partial<Period> {
  range?: number;
}

export function periodOf({ from, to = Infinity, range = parseSpan(DEFAULT_RANGE) }: AskedPeriod, now: number): Period {
  const end = Math.min(to, now);
  return { from: Math.min(end, from ?? end - (range ?? 0)), to: end };
}

export const overlapMs = (one: Period, other: Period) =>
  Math.max(0, Math.min(one.to, other.to) - Math.max(one.from, other.from));

export function formatSpan(ms: number): Text {
  const seconds = Math.max(1, Math.round(ms / 1000));
  const minutes = Math.round(seconds / 60);
  if (seconds < 120) return msg("{seconds} s", { seconds });
  if (seconds < 600)
    return msg("{minutes} min {seconds} s", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
  if (minutes < 120) return msg("{minutes} min", { minutes });
  if (minutes < 2880) return msg("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  const hours = Math.round(minutes / 60);
  return msg("{days} d {hours} h", { days: Math.floor(hours / 24), hours: hours % 24 });
}
