import clsx from "clsx";
import { utcTime } from "@/core/util/time";

export const dayOf = (at: number) => utcTime(at).slice(0, 10);

/** The time of day, with the date where that is not the day of `on`. */
export const TimeOfDay = ({ at, on = at, className }: { at: number; on?: number; className?: string }) => (
  <time
    dateTime={new Date(at).toISOString()}
    title={utcTime(at)}
    className={clsx("shrink-0 text-muted tabular-nums", className)}
  >
    {utcTime(at).slice(dayOf(at) === dayOf(on) ? 11 : 5, 19)}
  </time>
);
