import clsx from "clsx";
import Link from "next/link";
import { memo } from "react";
import type { ListedService } from "@/core/api/list";
import type { ServiceSummary, State } from "@/core/api/types";
import { type ServiceId, servicePath } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import type { Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import { worstConsumer } from "@/core/report/worst-consumer";
import { useT } from "../language/use-t";
import { optInWords } from "../sync/wording";
import { AsOf } from "../ui/as-of";
import { Badge, HealthBadge } from "../ui/badge";
import { Dots } from "../ui/dots";
import { CHECKBOX } from "../ui/field";
import { Sign } from "../ui/sign";
import { Cell } from "../ui/table";
import { FILL, TEXT } from "../ui/tone";
import { MatchNote } from "./match-note";

const MAX_CLUSTERS = 4;

interface Member {
  cluster: string;
  figure: number | null;
  state: State;
  tally: string;
}

const isTroubled = ({ state }: Member) => state !== "passed" && state !== "waiting";

function Clusters({ items }: { items: Member[] }) {
  const t = useT();
  if (items.length === 0) return <span className="text-muted max-md:text-xs/5">{t("None")}</span>;
  const shown =
    items.length > MAX_CLUSTERS
      ? items.toSorted((a, b) => Number(isTroubled(b)) - Number(isTroubled(a))).slice(0, MAX_CLUSTERS)
      : items;
  return (
    <ul className="flex flex-wrap gap-1 text-xs">
      {shown.map((member) => (
        <li
          key={member.cluster}
          title={`${member.cluster}: ${member.tally}`}
          className={clsx(
            "flex items-center gap-1 rounded-md px-1.5 py-0.5 whitespace-nowrap",
            isTroubled(member) ? [FILL[member.state], TEXT[member.state]] : "bg-well",
          )}
        >
          {isTroubled(member) && <Sign state={member.state} className="size-3" />}
          <span className="max-w-36 truncate">{member.cluster}</span>{" "}
          <span className={clsx("tabular-nums", isTroubled(member) ? "font-semibold" : "text-muted")}>
            {/* A phone cannot show the title. */}
            {member.figure ?? <span className="whitespace-normal md:hidden">{member.tally}</span>}
          </span>
        </li>
      ))}
      {shown.length < items.length && (
        <li className="py-0.5 text-muted">{t("and {count} more", { count: items.length - shown.length })}</li>
      )}
    </ul>
  );
}

const ClustersCell = ({ heading, items }: { heading: string; items: Member[] }) => (
  <Cell className="col-span-2 items-start gap-2 max-md:flex">
    <span className="w-16 shrink-0 py-0.5 text-xs text-muted md:hidden">{heading}</span>
    <Clusters items={items} />
  </Cell>
);

function Endpoints({ consumers }: Pick<Worded<ServiceSummary>, "consumers">) {
  const t = useT();
  const worst = worstConsumer(consumers);
  if (!worst) return <span className="text-muted">{t("No count")}</span>;
  return (
    <span className="flex flex-wrap items-center gap-x-2 tabular-nums max-md:justify-end max-md:text-right">
      <span className="md:whitespace-nowrap">{worst.tally}</span>
      <Dots counts={worst} />
    </span>
  );
}

interface Props {
  service: Worded<ListedService>;
  selected: boolean;
  /** Absent where nothing can be changed. */
  onSelect?(ids: ServiceId[], on: boolean): void;
}

export const ServiceRow = memo(function ServiceRow({ service, selected, onSelect }: Props) {
  const t = useT();
  const { namespace, name, health, verdict, providers, consumers, syncing, converging, starting, asOf } = service;
  return (
    <tr className="relative grid-cols-[auto_1fr] items-center gap-x-3 gap-y-1.5 hover:bg-page has-checked:bg-accent-soft max-md:grid max-md:p-3 max-md:*:p-0">
      <Cell className="pr-0 md:w-px">
        <span className="flex items-center gap-3">
          {onSelect && (
            // It lies above the link that covers the row, and is wider than its box so that a near miss does not navigate.
            <label className="relative z-1 -m-3 flex p-3">
              <input
                type="checkbox"
                aria-label={t("Select {service}", { service: serviceTopic(service) })}
                className={CHECKBOX}
                checked={selected}
                onChange={({ target }) => onSelect([service], target.checked)}
              />
            </label>
          )}
          <HealthBadge health={health} starting={starting} />
        </span>
      </Cell>
      <Cell className="col-span-2 md:w-[42%] md:min-w-72">
        <span className="flex flex-wrap items-center gap-x-2">
          <Link href={servicePath(service)} prefetch={false} className="wrap-anywhere after:absolute after:inset-0">
            <span className="text-muted">{namespace} / </span>
            <span className="font-semibold">{name}</span>
          </Link>
          {!lookOf(service).isUsual && <Badge>{t.of(lookOf(service).label)}</Badge>}
          {syncing && <Badge>{t.of(optInWords(lookOf(service)).badge)}</Badge>}
          {converging && !starting && <span className="text-xs text-muted">{t("Converging")}</span>}
          <AsOf time={asOf} />
        </span>
        {health !== "healthy" && (
          <span className="mt-0.5 line-clamp-2 text-[13px] text-muted wrap-anywhere">
            <span className="text-ink">{verdict.headline}</span> {verdict.reason}
          </span>
        )}
        <MatchNote match={service.match} />
      </Cell>
      <ClustersCell
        heading={t("Providers")}
        items={providers.map((each) => ({ ...each, figure: each.verified ? each.ready : null }))}
      />
      <ClustersCell heading={t("Consumers")} items={consumers.map((each) => ({ ...each, figure: each.live }))} />
      <Cell className="col-start-2 row-start-1 justify-self-end">
        <Endpoints consumers={consumers} />
      </Cell>
    </tr>
  );
});
