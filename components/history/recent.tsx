import Link from "next/link";
import { parseSpan, utcTime } from "@/core/util/time";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { Sign } from "../ui/sign";
import { EntrySign } from "./entry-sign";
import { ProblemStrip } from "./problem-strip";
import { useFleetHistory } from "./queries";
import { RANGES } from "./range-picker";
import { TimeOfDay } from "./time-of-day";

const RANGE = "6h";

/** The last hours, for the services that the page's own filters leave. */
function useRecent() {
  const query = { range: RANGE, namespace: useUrlState("namespace")[0], service: useUrlState("service")[0] };
  const linkTo = (more: Record<string, string> = {}) =>
    `/history?${new URLSearchParams(Object.entries({ ...query, ...more }).filter(([, value]) => value))}`;
  return { ...useFleetHistory({ ...query, limit: "5", services: "0" }), linkTo };
}

function Strip() {
  const t = useT();
  const { data, error, linkTo } = useRecent();
  const trouble = error ? t.of(failureIn(error).message) : data?.warning;
  const isShorter = data && data.to - data.from < (parseSpan(RANGE) ?? 0);
  return (
    <Card aria-label={t("Services with a problem")} className="min-h-25 shrink-0 px-4 pt-2">
      {data && !error && (
        <ProblemStrip
          history={data}
          height={70}
          title={
            <Link href={linkTo()} prefetch={false} className="hover:underline">
              {isShorter ? t("Since {time}", { time: utcTime(data.from).slice(11) }) : t.of(RANGES[RANGE])}
            </Link>
          }
        />
      )}
      {trouble && (
        <p className="flex gap-1.5 pb-2 text-xs wrap-anywhere">
          <Sign state="warning" /> {trouble}
        </p>
      )}
    </Card>
  );
}

function Entries() {
  const t = useT();
  const { data, error, linkTo } = useRecent();
  if (!data || error || data.total === 0) return null;
  return (
    <div className="border-t border-line px-4 py-3">
      <h2 className="mb-1 text-[13px] font-semibold">{t("Recent")}</h2>
      <ul className="text-[13px]">
        {data.entries.map((entry) => (
          <li key={entry.id}>
            <Link
              href={linkTo({ entry: entry.id })}
              prefetch={false}
              className="flex gap-2 py-1 wrap-anywhere hover:underline"
            >
              <TimeOfDay at={entry.at} on={data.now} />
              <EntrySign entry={entry} />
              <span>
                {entry.title}
                {entry.until !== undefined && entry.problem && (
                  <span className="block text-muted">{entry.summary}</span>
                )}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

// A snapshot has no history of the fleet.

export const RecentStrip = () => (useLive().status.takenAt ? null : <Strip />);

export const RecentEntries = () => (useLive().status.takenAt ? null : <Entries />);
