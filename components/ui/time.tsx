import { useEffect, useState } from "react";
import { msg, type Text } from "@/core/language/text";
import { utcTime } from "@/core/util/time";
import { useT } from "../language/use-t";

function formatAge(ms: number): Text {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 90) return msg("{seconds} s ago", { seconds });
  if (seconds < 5400) return msg("{minutes} min ago", { minutes: Math.round(seconds / 60) });
  return seconds < 172_800
    ? msg("{hours} h ago", { hours: Math.round(seconds / 3600) })
    : msg("{days, plural, one {# day} other {# days}} ago", { days: Math.round(seconds / 86_400) });
}

/** The server renders the time of day instead of an age, as it cannot know the browser's clock. */
function useAge(time: string): string {
  const t = useT();
  const [now, setNow] = useState<number>();
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now ? t.of(formatAge(now - Date.parse(time))) : utcTime(time).slice(11);
}

/** `aria-live` is off because, inside an alert, a screen reader would repeat the whole alert every second. */
export function TimeAgo({ time, wording }: { time: string; wording?(age: string): string }) {
  const age = useAge(time);
  return (
    <time dateTime={time} title={utcTime(time)} aria-live="off" className="tabular-nums">
      {wording?.(age) ?? age}
    </time>
  );
}

/** A sentence that gives the age of what is shown. `at` is in epoch milliseconds. */
export function ReadAgo({ at }: { at: number }) {
  const t = useT();
  return <TimeAgo time={new Date(at).toISOString()} wording={(age) => t("Last read {age}.", { age })} />;
}
