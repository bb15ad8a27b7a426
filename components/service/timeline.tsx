import { sortBy, uniq } from "es-toolkit";
import Link from "next/link";
import type { ConsumerView, History } from "@/core/api/types";
import { serviceTopic } from "@/core/fleet/topics";
import { formatSpan } from "@/core/history/period";
import { msg, type Worded } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { utcTime } from "@/core/util/time";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { HistoryNotices } from "../history/history-notices";
import { ChangeText } from "../history/lead-up";
import { type AskedService, useServiceHistory } from "../history/queries";
import { choosePeriod, RangePicker, usePeriod } from "../history/range-picker";
import { TimeOfDay } from "../history/time-of-day";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { CountsCharts } from "./counts-charts";

const MAX_CHARTS = 8;
const SOURCES = {
  traffic: msg("Traffic test"),
  change: msg("Change", { meaning: "noun" }),
  finding: msg("Finding"),
  event: msg("Event"),
  edit: msg("Edit", { meaning: "noun" }),
  gap: msg("Gap"),
};

function Moments({ history: { moments, changes, gaps, now } }: { history: Worded<History> }) {
  const t = useT();
  const rows = sortBy(
    [
      ...changes.map(({ at, text, diff }) => ({ at, text, diff, source: "edit", state: "waiting" }) as const),
      ...gaps.map(({ from, to, text }) => {
        const words = t("{text}, for {span}.", { text, span: formatSpan(to - from) });
        return { at: from, text: words, source: "gap", state: "unknown" } as const;
      }),
      ...moments,
    ],
    ["at"],
  );
  return (
    <Table
      stacks
      label={t("Timeline")}
      columns={[t("Time (UTC)"), t("Source"), t("What happened")]}
      rows={[...rows.entries()].reverse()}
    >
      {([index, { at, source, state, ...row }]) => (
        <tr key={index} className="align-baseline text-[13px]">
          <Cell className="whitespace-nowrap md:w-px">
            <TimeOfDay at={at} on={now} />
          </Cell>
          <Cell className="text-muted md:w-px">{t.of(SOURCES[source])}</Cell>
          <Cell className="max-md:w-full">
            <div className="flex gap-1.5 wrap-anywhere">
              <Sign state={state} silent={state === "waiting"} className="mt-0.5" />
              <ChangeText {...row} />
            </div>
          </Cell>
        </tr>
      )}
    </Table>
  );
}

interface Props {
  id: AskedService;
  consumers?: Worded<ConsumerView>[];
  chosen?: string;
}

/** The present consumers come first, and then those that it had. */
function chartedOf({ samples }: Worded<History>, { consumers = [], chosen }: Props) {
  const clusters = uniq([
    ...consumers.map(({ cluster }) => cluster),
    ...samples.flatMap(({ live }) => Object.keys(live)),
  ]);
  const charted = clusters
    .filter((cluster, index) => index < MAX_CHARTS || cluster === chosen)
    .map((cluster) => ({ cluster, tally: consumers.find((each) => each.cluster === cluster)?.tally }));
  return { charted, uncharted: clusters.length - charted.length };
}

export function Timeline(props: Props) {
  const t = useT();
  const { takenAt } = useLive().status;
  const period = usePeriod();
  const { data, error, stale } = useServiceHistory(props.id, period);
  const { charted, uncharted } = data ? chartedOf(data, props) : { charted: [], uncharted: 0 };
  const wider = new URLSearchParams(
    Object.entries({ ...period, service: serviceTopic(props.id) }).filter(([, value]) => value),
  );
  return (
    <>
      {!takenAt && (
        <div className="flex flex-wrap items-center gap-2 px-4 pt-3">
          <RangePicker shown={data && { from: data.since, to: data.until }} />
          <Link
            href={`/history?${wider}`}
            prefetch={false}
            className="ml-auto min-h-6 text-[13px] text-link hover:underline"
          >
            {t("Its problems in the history")}
          </Link>
        </div>
      )}
      {!data &&
        (error ? (
          <EmptyState title={t.of(failureIn(error).message)} />
        ) : (
          <Loading>{t("Reading the timeline")}</Loading>
        ))}
      {data && (
        <>
          <div className="flex flex-col gap-2 border-b border-line px-4 py-3">
            <HistoryNotices warning={data.warning} stale={stale} />
            <CountsCharts history={data} consumers={charted} onZoom={takenAt ? undefined : choosePeriod} />
            <p className="text-xs text-muted">
              {t.of(
                sentences(
                  data.withheld,
                  data.since < data.until
                    ? t("From {from} to {to}.", { from: utcTime(data.since), to: utcTime(data.until) })
                    : t("Nothing is kept of this range."),
                  uncharted > 0 &&
                    t("Choose one of the {count} other consumers to see its chart.", { count: uncharted }),
                  data.omitted > 0 && t("{count} older entries are left out.", { count: data.omitted }),
                  !data.eventsRead &&
                    !data.withheld &&
                    (takenAt ? t("Events may be missing.") : t("Events could not be read.")),
                ),
              )}
            </p>
          </div>
          <Moments history={data} />
        </>
      )}
    </>
  );
}

/** The timeline of a service that is gone or cannot be read now, if there is one. */
export function PastTimeline({ id }: { id: AskedService }) {
  const t = useT();
  const { data } = useServiceHistory(id, usePeriod());
  if (!data) return null;
  return (
    <Card aria-label={t("Timeline")}>
      <h2 className="px-4 pt-3 text-[15px] font-semibold">
        {t("What was recorded of {service}", { service: serviceTopic(id) })}
      </h2>
      <Timeline id={id} />
    </Card>
  );
}
