import clsx from "clsx";
import type { TrafficCheck } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { checkTitle } from "@/core/report/traffic-checks";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";

/** Each thing that a test tried, with its result and its time. */
export function TriedList({ checks }: { checks: Worded<TrafficCheck>[] }) {
  const t = useT();
  if (checks.length === 0) return null;
  return (
    <ul aria-label={t("What was tried")} className="@container divide-y divide-line text-[13px]">
      {checks.map((check) => (
        <li key={`${check.provider} ${check.target}`} className="flex gap-2 py-1.5">
          <Sign state={check.state} className="mt-0.75" />
          <span className="flex min-w-0 flex-1 flex-col wrap-anywhere @lg:flex-row @lg:items-baseline @lg:gap-3">
            <span className="@lg:w-40 @lg:shrink-0">{t.of(checkTitle(check))}</span>
            <span className="font-mono text-xs text-muted">{check.target}</span>
          </span>
          <span
            className={clsx("max-w-2/5 text-right wrap-anywhere", check.state === "failed" && "font-semibold text-bad")}
          >
            {check.result}
          </span>
          <span className="w-15 shrink-0 text-right text-muted tabular-nums">
            {check.ms !== undefined && t("{ms} ms", { ms: check.ms })}
          </span>
        </li>
      ))}
    </ul>
  );
}
