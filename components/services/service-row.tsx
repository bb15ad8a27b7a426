import clsx from "clsx";
import Link from "next/link";
import { memo } from "react";
import { servicePath } from "@/core/fleet/service-id";
import { msg, type Text } from "@/core/language/text";
import { ratio } from "@/core/language/words";
import type { ServiceSummary } from "@/core/report/views";
import { sum } from "@/core/util/collections";
import { useT } from "../language/use-t";
import { Badge, HealthBadge } from "../ui/badge";
import { Dots } from "../ui/dots";
import { Cell } from "../ui/table";

const MAX_CLUSTERS = 4;

export const MODE_LABELS: Record<ServiceSummary["mode"], Text> = {
  "cross-cluster": "CrossCluster",
  "load-balancer": "LoadBalancer",
  import: msg`Export and import`,
  none: msg`Not in effect`,
};

function Clusters({ items }: { items: { cluster: string; figure: string; lacking?: boolean }[] }) {
  const t = useT();
  if (items.length === 0) return <span className="text-muted">{t`None`}</span>;
  const shown =
    items.length > MAX_CLUSTERS
      ? [...items].sort((a, b) => Number(b.lacking) - Number(a.lacking)).slice(0, MAX_CLUSTERS)
      : items;
  return (
    <ul className="flex flex-wrap gap-1 text-xs">
      {shown.map(({ cluster, figure, lacking }) => (
        <li
          key={cluster}
          className={clsx("rounded-md px-1.5 py-0.5 whitespace-nowrap", lacking ? "bg-bad-soft text-bad" : "bg-well")}
        >
          <span title={cluster} className="inline-block max-w-36 truncate align-bottom">
            {cluster}
          </span>{" "}
          <span className={clsx("tabular-nums", lacking ? "font-semibold" : "text-muted")}>{figure}</span>
        </li>
      ))}
      {shown.length < items.length && (
        <li className="py-0.5 text-muted">{t`and ${items.length - shown.length} more`}</li>
      )}
    </ul>
  );
}

/** The consumer that is worst off stands for the service. */
function Endpoints({ consumers }: Pick<ServiceSummary, "consumers">) {
  const t = useT();
  const [worst] = [...consumers].sort((a, b) => (a.usable ?? Infinity) - (b.usable ?? Infinity) || 0);
  if (!worst || sum(consumers.map(({ usable, expected }) => Number(usable !== null || expected !== null))) === 0)
    return <span className="text-muted">{t`No count`}</span>;
  return (
    <span className="flex items-center gap-2 whitespace-nowrap tabular-nums">
      {t(ratio(worst.usable, worst.expected))}
      <Dots filled={worst.usable} total={worst.expected} />
    </span>
  );
}

export const ServiceRow = memo(function ServiceRow({ service }: { service: ServiceSummary }) {
  const t = useT();
  const { namespace, name, health, mode, verdict, providers, consumers, syncing, converging } = service;
  return (
    <tr className="relative hover:bg-page">
      <Cell className="w-px pr-0">
        <HealthBadge health={health} />
      </Cell>
      <Cell className="w-[42%] min-w-56 sm:min-w-72">
        <span className="flex flex-wrap items-center gap-x-2">
          <Link href={servicePath(service)} prefetch={false} className="wrap-anywhere after:absolute after:inset-0">
            <span className="text-muted">{namespace} / </span>
            <span className="font-semibold">{name}</span>
          </Link>
          {mode !== "cross-cluster" && <Badge>{t(MODE_LABELS[mode])}</Badge>}
          {syncing && <Badge>{t`Synced by Fairlead`}</Badge>}
          {converging && <span className="text-xs text-muted">{t`Converging`}</span>}
        </span>
        {health !== "healthy" && (
          <span className="mt-0.5 line-clamp-2 text-[13px] text-muted wrap-anywhere">
            {verdict.reason || verdict.headline}
          </span>
        )}
      </Cell>
      <Cell>
        <Clusters items={providers.map(({ cluster, ready }) => ({ cluster, figure: String(ready ?? "?") }))} />
      </Cell>
      <Cell>
        <Clusters
          items={consumers.map(({ cluster, usable, expected }) => ({
            cluster,
            figure: `${usable ?? "?"}/${expected ?? "?"}`,
            lacking: health !== "healthy" && usable !== null && (usable === 0 || usable < (expected ?? 0)),
          }))}
        />
      </Cell>
      <Cell>
        <Endpoints consumers={consumers} />
      </Cell>
    </tr>
  );
});
