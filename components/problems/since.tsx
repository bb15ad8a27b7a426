import { utcTime } from "@/core/util/time";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { TimeAgo } from "../ui/time";

/** When something began. A snapshot gives the time itself, as an age would count from today. */
export function Since({ time, atLeast }: { time?: string; atLeast?: boolean }) {
  const t = useT();
  const { takenAt } = useLive().status;
  if (!time) return null;
  const wording = (when: string) => (atLeast ? t("Began {when} or earlier", { when }) : t("Began {when}", { when }));
  return takenAt ? <time dateTime={time}>{wording(utcTime(time))}</time> : <TimeAgo time={time} wording={wording} />;
}
