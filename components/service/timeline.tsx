import type { ServiceReport } from "@/core/api/types";
import { msg, type Worded } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { MAX_MOMENTS, MAX_SAMPLES } from "@/core/report/history";
import { failureIn } from "../data/api";
import { useHistory } from "../data/queries";
import { useT } from "../language/use-t";
import { EmptyState, Loading } from "../ui/empty-state";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { formatUtc } from "../ui/time";
import { LiveChart } from "./live-chart";

const MAX_CHARTS = 8;
const SOURCES = { change: msg("Change", { meaning: "noun" }), finding: msg("Finding"), event: msg("Event") };

const utc = (time: number) => formatUtc(new Date(time).toISOString());

export function Timeline({ service, chosen }: { service: Worded<ServiceReport>; chosen?: string }) {
  const t = useT();
  const { data, error } = useHistory(service);
  if (!data)
    return error ? (
      <EmptyState title={t.of(failureIn(error).message)} />
    ) : (
      <Loading>{t("Reading the timeline")}</Loading>
    );
  if (data.withheld) return <EmptyState title={data.withheld} />;
  const { since, now, samples, moments, eventsRead } = data;
  const charted = service.consumers.filter(({ cluster }, index) => index < MAX_CHARTS || cluster === chosen);
  return (
    <>
      <div className="flex flex-col gap-3 border-b border-line p-4">
        <LiveChart samples={samples} consumers={charted} now={now} />
        <p className="text-xs text-muted">
          {t.of(
            sentences(
              t(
                "The solid line shows live endpoints, and the dashed line expected ones. This is only what the server has seen since it started at {since}, and at most the last {counts} counts and {entries} entries.",
                { since: utc(since), counts: MAX_SAMPLES, entries: MAX_MOMENTS },
              ),
              !eventsRead && t("Events could not be read."),
            ),
          )}
        </p>
      </div>
      <Table
        stacks
        label={t("Timeline")}
        columns={[t("Time"), t("Source"), t("What happened")]}
        rows={[...moments.entries()].reverse()}
      >
        {([index, { at, source, state, text }]) => (
          <tr key={index} className="align-baseline text-[13px]">
            <Cell className="whitespace-nowrap tabular-nums md:w-px" title={utc(at)}>
              {utc(at).slice(11)}
            </Cell>
            <Cell className="text-muted md:w-px">{t.of(SOURCES[source])}</Cell>
            <Cell className="max-md:w-full">
              <span className="flex gap-1.5 wrap-anywhere">
                <Sign state={state} silent={state === "waiting"} className="mt-0.5" />
                {text}
              </span>
            </Cell>
          </tr>
        )}
      </Table>
    </>
  );
}
