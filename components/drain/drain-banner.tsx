import clsx from "clsx";
import { listed } from "@/core/language/words";
import { utcTime } from "@/core/util/time";
import { useLive } from "../data/live-provider";
import { useDrains } from "../data/queries";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { TimeAgo } from "../ui/time";
import { FILL } from "../ui/tone";
import { DrainButton } from "./drain-button";

/** On every page, because the services of a drained cluster are healthy, and nothing else would keep it in mind. */
export function DrainBanner() {
  const t = useT();
  const drains = useDrains();
  const isLive = !useLive().status.takenAt;
  if (drains.length === 0) return null;
  return (
    <ul
      aria-label={t("Drained clusters")}
      className={clsx("max-h-40 overflow-y-auto border-t border-line text-[13px]", FILL.warning)}
    >
      {drains.map(({ cluster, headline, detail, by, at }) => {
        const byLine = (when: string) => t("Drained by {by}, {when}.", { by: listed(by), when });
        return (
          <li key={cluster} className="mx-auto flex max-w-[110rem] items-center gap-2 px-3 py-1 sm:px-6">
            <Sign state="warning" silent />
            <p className="min-w-0 grow wrap-anywhere">
              <strong className="font-semibold">{headline}</strong> {detail}{" "}
              {isLive ? <TimeAgo time={at} wording={byLine} /> : byLine(utcTime(at))}
            </p>
            <DrainButton change={{ type: "restore", cluster }} className="h-7! max-w-[40%] px-2.5!" />
          </li>
        );
      })}
    </ul>
  );
}
