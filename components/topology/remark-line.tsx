import clsx from "clsx";
import type { Remark } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isTrouble } from "@/core/topology/states";
import { utcTime } from "@/core/util/time";
import { useLive } from "../data/live-provider";
import { useLanguages, useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { TEXT } from "../ui/tone";

const HALF_A_DAY_MS = 43_200_000;

/** The time of day, or the day for what began long ago. It is in UTC, like the history beside it. */
function ShortTime({ time }: { time: string }) {
  const t = useT();
  const { takenAt } = useLive().status;
  const isRecent = (takenAt ? Date.parse(takenAt) : Date.now()) - Date.parse(time) < HALF_A_DAY_MS;
  const when = new Date(time).toLocaleString(useLanguages().language.tag, {
    ...(isRecent ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } : { month: "short", day: "numeric" }),
    timeZone: "UTC",
  });
  return (
    <time dateTime={time} title={utcTime(time)} className="whitespace-nowrap">
      {t("since {when}", { when: isRecent ? `${when} UTC` : when })}
    </time>
  );
}

interface Props {
  remark: Worded<Remark>;
  /** How many others are not shown. */
  more?: number;
  /** It is cut off after this many lines, and shows its detail only to a pointer. */
  lines?: 1 | 2;
}

export function RemarkLine({ remark: { state, text, detail, since }, more = 0, lines }: Props) {
  return (
    <span className={clsx("flex w-full gap-1", isTrouble(state) ? TEXT[state] : "text-muted")}>
      <Sign state={state} silent className="mt-0.75 size-3" />
      <span
        title={lines && [text, detail].filter(Boolean).join("\n")}
        className={clsx("min-w-0 wrap-anywhere", lines === 1 && "truncate", lines === 2 && "line-clamp-2")}
      >
        {text} {since && <ShortTime time={since} />}{" "}
        {detail && !lines && <span className="block text-xs text-muted">{detail}</span>}
      </span>{" "}
      {more > 0 && <span className="ml-auto shrink-0 font-medium">+{more}</span>}
    </span>
  );
}
