"use client";

import type { ClusterTotal } from "@/core/api/list";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { PAGE_SIZES } from "../services/paging";
import { ServiceList } from "../services/service-list";
import type { Listing } from "../services/use-service-page";
import { PageHeader } from "../ui/page-header";
import { troubledFirst } from "../ui/troubled-first";
import { ClusterHeading } from "./cluster-heading";
import { MatrixRow } from "./matrix-row";
import { TotalsRow } from "./totals-row";

/** A member that is down or unread comes before those that only suffer from it. */
function inColumnOrder(totals: Worded<ClusterTotal>[]): Worded<ClusterTotal>[] {
  const byName = new Map(totals.map((total) => [total.cluster, total]));
  const suffers = (cluster: string) => !["passed", "waiting"].includes(byName.get(cluster)?.state ?? "");
  const isOut = (cluster: string) => byName.get(cluster)?.outage !== undefined;
  return troubledFirst(troubledFirst([...byName.keys()], suffers), isOut).flatMap((name) => byName.get(name) ?? []);
}

function Matrix({ listing }: { listing: Listing }) {
  const t = useT();
  const columns = inColumnOrder(listing.totals);
  const clusters = columns.map(({ cluster }) => cluster);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table aria-label={t("Matrix")} className="w-full text-left">
        <thead>
          <tr className="*:px-4 *:py-2.5 *:align-top *:text-xs *:font-medium">
            <th scope="col" className="sticky left-0 w-80 min-w-64 bg-card text-muted">
              <span className="block py-1 text-[13px]">{t("Service")}</span>
            </th>
            {columns.map((total) => (
              <th key={total.cluster} scope="col" className="min-w-44">
                <ClusterHeading total={total} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="*:border-t *:border-line">
          <TotalsRow listing={listing} columns={columns} />
          {listing.services.map((service) => (
            <MatrixRow key={serviceKey(service)} service={service} clusters={clusters} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function MatrixPage({ initial }: { initial?: Listing }) {
  const t = useT();
  return (
    <>
      <PageHeader
        title={t("Matrix")}
        badges={<span className="text-muted">{t("Live endpoints out of those expected, in each consumer")}</span>}
      />
      <ServiceList initial={initial} size={PAGE_SIZES.matrix}>
        {(_, listing) => <Matrix listing={listing} />}
      </ServiceList>
    </>
  );
}
