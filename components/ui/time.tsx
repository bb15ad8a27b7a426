import { useEffect, useState } from "react";
import { msg, type Text } from "@/core/language/text";
import { useT } from "../language/use-t";

export const formatUtc = (iso: string) => `${iso.slice(0, 19).replace("T", " ")} UTC`;

function formatAge(ms: number): Text {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 90) return msg`${seconds} s ago`;
  if (seconds < 5400) return msg`${Math.round(seconds / 60)} min ago`;
  return seconds < 172_800 ? msg`${Math.round(seconds / 3600)} h ago` : msg`${Math.round(seconds / 86_400)} days ago`;
}

/** The server renders the time itself, as it cannot know the browser's clock. */
function useAge(time: string): string {
  const t = useT();
  const [now, setNow] = useState<number>();
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now ? t(formatAge(now - Date.parse(time))) : formatUtc(time).slice(11);
}

/** Inside an alert, a screen reader would otherwise repeat all of it every second. */
export function TimeAgo({ time, wording }: { time: string; wording?(age: string): string }) {
  const age = useAge(time);
  return (
    <time dateTime={time} title={formatUtc(time)} aria-live="off" className="tabular-nums">
      {wording?.(age) ?? age}
    </time>
  );
}

/** A sentence that gives the age of what is shown. `at` is in epoch milliseconds. */
export function ReadAgo({ at }: { at: number }) {
  const t = useT();
  return <TimeAgo time={new Date(at).toISOString()} wording={(age) => t`Last read ${age}.`} />;
}
