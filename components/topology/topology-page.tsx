"use client";

import { useState } from "react";
import type { Feed } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useFeeds } from "../data/queries";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { TopologyGraph } from "./topology-graph";

const SERVICES_SHOWN = 4;
const PAGE_SIZE = 100;

function Services({ feed: { consumer }, services }: { feed: Feed; services: Feed["services"] }) {
  return (
    <ul className="flex flex-wrap gap-x-4 text-[13px]">
      {services.map((service) => (
        <li key={serviceKey(service)} className="flex min-h-6 items-center gap-1">
          <Sign state={service.state} className="size-3" />
          <ServiceLink id={service} consumer={consumer} />
        </li>
      ))}
    </ul>
  );
}

const FeedRow = ({ feed }: { feed: Feed }) => {
  const t = useT();
  return (
    <tr className="align-baseline">
      <Cell className="max-w-40 truncate font-semibold" title={feed.provider}>
        {feed.provider}
      </Cell>
      <Cell className="max-w-40 truncate font-semibold" title={feed.consumer}>
        {feed.consumer}
      </Cell>
      <Cell className="tabular-nums">{feed.endpoints}</Cell>
      <Cell className="w-full min-w-64">
        <Services feed={feed} services={feed.services.slice(0, SERVICES_SHOWN)} />
        {feed.services.length > SERVICES_SHOWN && (
          <details>
            <summary className="min-h-6 text-[13px] text-link">
              {t("{count} more", { count: feed.serviceCount - SERVICES_SHOWN })}
            </summary>
            <Services feed={feed} services={feed.services.slice(SERVICES_SHOWN)} />
          </details>
        )}
      </Cell>
    </tr>
  );
};

export function TopologyPage() {
  const t = useT();
  const { status } = useLive();
  const [chosen, choose] = useUrlState("cluster");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { data: page, error } = useFeeds(chosen, limit);
  return (
    <>
      <PageHeader title={t("Topology")} badges={<span className="text-muted">{t("Which clusters feed which")}</span>}>
        {chosen && <Button onClick={() => choose("")}>{t("Show all clusters")}</Button>}
      </PageHeader>
      {page && Object.keys(page.providers).length > 0 ? (
        <div className="grid grid-cols-1 items-start gap-3.5 xl:grid-cols-[2fr_3fr]">
          <TopologyGraph page={page} chosen={chosen} onChoose={choose} />
          <Card>
            <Table
              label={t("Feeds")}
              columns={[t("From"), t("To"), t("Endpoints"), t("Services")]}
              rows={page.feeds}
              total={page.total}
              onMore={() => setLimit(limit + PAGE_SIZE)}
            >
              {(feed) => <FeedRow key={`${feed.provider} ${feed.consumer}`} feed={feed} />}
            </Table>
          </Card>
        </div>
      ) : (
        <Card>
          {error || status.problem ? (
            <EmptyState title={t("The topology cannot be shown")}>
              {!status.problem && error && t.of(failureIn(error).message)}
            </EmptyState>
          ) : page && !status.loading ? (
            <EmptyState title={t("No cluster feeds another")} />
          ) : (
            <Loading>{t("Reading the fleet")}</Loading>
          )}
        </Card>
      )}
    </>
  );
}
