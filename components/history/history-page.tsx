"use client";

import { useState } from "react";
import { ENTRY_TYPES } from "@/core/api/history";
import type { FleetHistory } from "@/core/api/types";
import { msg, type Worded } from "@/core/language/text";
import { groupBy } from "@/core/util/collections";
import { utcTime } from "@/core/util/time";
import { failureIn } from "../data/api";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { Choice, NameChoice, ServiceFilter } from "../ui/url-controls";
import { CopyHistory } from "./copy-history";
import { EntryItem } from "./entry-item";
import { HistoryNotices } from "./history-notices";
import { ProblemStrip } from "./problem-strip";
import { useFleetHistory } from "./queries";
import { choosePeriod, RangePicker, usePeriod } from "./range-picker";
import { dayOf } from "./time-of-day";

const PAGE_SIZE = 50;
const [FIRST_SERVICES, MOST_SERVICES] = [8, 500];

const TYPES = {
  problem: msg("Problems"),
  change: msg("Changes"),
  traffic: msg("Traffic tests"),
  cluster: msg("Clusters"),
  gap: msg("Gaps"),
};
const NO_FILTERS = { namespace: "", service: "", cluster: "", type: "", problem: "" };

const useFilters = (): typeof NO_FILTERS => ({
  namespace: useUrlState("namespace")[0],
  service: useUrlState("service")[0],
  cluster: useUrlState("cluster")[0],
  type: useUrlState("type")[0],
  problem: useUrlState("problem")[0],
});

function Filters({ history }: { history?: Worded<FleetHistory> }) {
  const t = useT();
  return (
    <>
      <RangePicker shown={history} />
      <NameChoice name="cluster" label={t("Cluster")} all={t("All clusters")} names={history?.clusters} />
      <NameChoice name="namespace" label={t("Namespace")} all={t("All namespaces")} names={history?.namespaces} />
      <ServiceFilter suggestions={[]} />
      <Choice
        name="type"
        label={t("Sort of entry")}
        options={[["", t("All entries")], ...ENTRY_TYPES.map((type): [string, string] => [type, t.of(TYPES[type])])]}
      />
    </>
  );
}

function Entries({ history: { entries }, onMore }: { history: Worded<FleetHistory>; onMore?(): void }) {
  const [open, setOpen] = useUrlState("entry");
  return [...groupBy(entries, ({ at }) => dayOf(at))].map(([day, ofDay]) => (
    <section key={day}>
      <h3 className="border-y border-line bg-page px-4 py-1 text-xs font-medium text-muted">{day} UTC</h3>
      <ul className="divide-y divide-line">
        {ofDay.map((entry) => (
          <EntryItem
            key={entry.id}
            entry={entry}
            open={entry.id === open}
            onToggle={() => setOpen(entry.id === open ? "" : entry.id)}
            onMore={onMore}
          />
        ))}
      </ul>
    </section>
  ));
}

export function HistoryPage() {
  const t = useT();
  const filters = useFilters();
  const query = { ...usePeriod(), ...filters };
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [services, setServices] = useState(FIRST_SERVICES);
  const { data, error, stale } = useFleetHistory({ ...query, limit: `${limit}`, services: `${services}` });
  const isFiltered = Object.values(filters).some(Boolean);
  return (
    <>
      <PageHeader title={t("History")} badges={<Filters history={data} />}>
        {data && <CopyHistory query={query} />}
      </PageHeader>
      {!data &&
        (error ? (
          <EmptyState title={t("The history cannot be shown")}>{t.of(failureIn(error).message)}</EmptyState>
        ) : (
          <Loading>{t("Reading the history")}</Loading>
        ))}
      {data && (
        <>
          <HistoryNotices warning={data.warning} stale={stale} />
          <Card aria-label={t("Services with a problem")} className="px-4 pt-3 pb-1">
            <ProblemStrip
              history={data}
              title={t("{from} to {to}", { from: utcTime(data.from).slice(0, 19), to: utcTime(data.to) })}
              marks={data.entries.filter(({ type }) => type === "change").map(({ at, title }) => ({ at, text: title }))}
              height={130}
              onZoom={choosePeriod}
            />
          </Card>
          <Card aria-label={t("What happened")} className="overflow-hidden">
            <div className="flex flex-wrap items-baseline gap-x-3 px-4 py-3">
              <h2 className="text-[15px] font-semibold">
                {data.total === 0
                  ? t("Nothing was recorded in this range")
                  : t("{count, plural, one {# entry} other {# entries}}, the newest first", { count: data.total })}
              </h2>
              <span className="text-xs text-muted wrap-anywhere">
                {data.scope} {filters.problem && t("Only the problem {key} is shown.", { key: filters.problem })}{" "}
                {isFiltered && (
                  <button type="button" onClick={() => setUrlState(NO_FILTERS)} className="min-h-6 text-link underline">
                    {t("Clear the filters")}
                  </button>
                )}
              </span>
            </div>
            <Entries history={data} onMore={services < MOST_SERVICES ? () => setServices(MOST_SERVICES) : undefined} />
            {data.total > data.entries.length && (
              <div className="border-t border-line p-3 text-center">
                <Button onClick={() => setLimit(limit + 2 * PAGE_SIZE)}>
                  {t("Show more of the {total}", { total: data.total })}
                </Button>
              </div>
            )}
          </Card>
        </>
      )}
    </>
  );
}
