"use client";

import clsx from "clsx";
import Link from "next/link";
import { memo } from "react";
import type { ServiceSummary } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { sortedUnique } from "@/core/util/collections";
import { useT } from "../language/use-t";
import { PAGE_SIZES } from "../services/paging";
import { pathForConsumer, ServiceLink } from "../services/service-link";
import { ServiceList } from "../services/service-list";
import type { Listing } from "../services/use-service-page";
import { AsOf } from "../ui/as-of";
import { PageHeader } from "../ui/page-header";
import { Sign, STATE_WORDS } from "../ui/sign";
import { Table } from "../ui/table";
import { FILL, STATE_OF_HEALTH, TEXT } from "../ui/tone";
import { troubledFirst } from "../ui/troubled-first";

const MatrixCell = memo(function MatrixCell({
  service,
  cluster,
}: {
  service: Worded<ServiceSummary>;
  cluster: string;
}) {
  const t = useT();
  const consumer = service.consumers.find((each) => each.cluster === cluster);
  if (!consumer)
    return (
      <td className="px-4 text-xs text-muted">
        {service.providers.some((each) => each.cluster === cluster) && t("provides")}
      </td>
    );
  const { state, tally } = consumer;
  return (
    <td className="px-1.5 py-1">
      <Link
        href={pathForConsumer(service, cluster)}
        prefetch={false}
        aria-label={t("{tally}, {state}: {service} in {cluster}", {
          tally,
          state: STATE_WORDS[state],
          service: service.name,
          cluster,
        })}
        className={clsx(
          "flex h-8 items-center gap-1.5 rounded-lg px-2.5 whitespace-nowrap tabular-nums hover:ring-1 hover:ring-edge",
          state !== "passed" && [FILL[state], TEXT[state], "font-medium"],
        )}
      >
        <Sign state={state} silent />
        {tally}
      </Link>
    </td>
  );
});

export function MatrixPage({ initial }: { initial?: Listing }) {
  const t = useT();
  return (
    <>
      <PageHeader
        title={t("Matrix")}
        badges={<span className="text-muted">{t("Live endpoints out of those expected, in each consumer")}</span>}
      />
      <ServiceList initial={initial} size={PAGE_SIZES.matrix}>
        {(shown) => {
          const troubled = new Set(
            shown
              .flatMap(({ consumers }) => consumers)
              .filter(({ state }) => state !== "passed" && state !== "waiting")
              .map(({ cluster }) => cluster),
          );
          const clusters = troubledFirst(
            sortedUnique(
              shown.flatMap(({ providers, consumers }) => [...providers, ...consumers].map(({ cluster }) => cluster)),
            ),
            (cluster) => troubled.has(cluster),
          );
          return (
            <Table label={t("Matrix")} columns={[t("Service"), ...clusters]} rows={shown} pinFirst>
              {(service) => (
                <tr key={serviceKey(service)}>
                  <th scope="row" className="sticky left-0 w-72 min-w-44 bg-card px-4 font-normal sm:min-w-64">
                    <span className="flex items-center gap-2">
                      <Sign state={STATE_OF_HEALTH[service.health]} />
                      <ServiceLink id={service} />
                      <AsOf time={service.asOf} />
                    </span>
                  </th>
                  {clusters.map((cluster) => (
                    <MatrixCell key={cluster} service={service} cluster={cluster} />
                  ))}
                </tr>
              )}
            </Table>
          );
        }}
      </ServiceList>
    </>
  );
}
