import clsx from "clsx";
import Link from "next/link";
import { memo } from "react";
import type { ListedService } from "@/core/api/list";
import type { Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import { useT } from "../language/use-t";
import { MatchNote } from "../services/match-note";
import { pathForConsumer, ServiceLink } from "../services/service-link";
import { AsOf } from "../ui/as-of";
import { Badge } from "../ui/badge";
import { Sign, STATE_WORDS } from "../ui/sign";
import { FILL, STATE_OF_HEALTH, TEXT } from "../ui/tone";

type Service = Worded<ListedService>;

const CELL = "md:px-1.5 md:py-1";
const BOX = "flex min-h-8 items-center gap-1.5 rounded-lg px-2.5 tabular-nums md:whitespace-nowrap";

const NameOnPhone = ({ cluster }: { cluster: string }) => (
  <span className="w-24 shrink-0 truncate text-sm font-normal text-ink md:hidden">{cluster}</span>
);

const MatrixCell = memo(function MatrixCell({ service, cluster }: { service: Service; cluster: string }) {
  const t = useT();
  const consumer = service.consumers.find((each) => each.cluster === cluster);
  if (!consumer) {
    const provider = service.providers.find((each) => each.cluster === cluster);
    if (!provider) return <td className="max-md:hidden" />;
    const isCalm = provider.state === "passed" || provider.state === "waiting";
    return (
      <td className={CELL}>
        <span className={clsx(BOX, "text-xs", isCalm ? "text-muted" : TEXT[provider.state])}>
          <NameOnPhone cluster={cluster} />
          {isCalm ? <span className="w-3.5 shrink-0" /> : <Sign state={provider.state} />}
          {t("Provider: {tally}", { tally: provider.tally })}
        </span>
      </td>
    );
  }
  const { state, tally } = consumer;
  return (
    <td className={CELL}>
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
          BOX,
          "hover:ring-1 hover:ring-edge",
          state !== "passed" && [FILL[state], TEXT[state], "font-medium"],
        )}
      >
        <NameOnPhone cluster={cluster} />
        <Sign state={state} silent />
        {tally}
      </Link>
    </td>
  );
});

export function MatrixRow({ service, clusters }: { service: Service; clusters: string[] }) {
  const t = useT();
  const look = lookOf(service);
  return (
    <tr className="h-10 max-md:grid max-md:h-auto max-md:gap-0.5 max-md:px-3 max-md:py-2">
      <th scope="row" className="left-0 bg-card font-normal md:sticky md:px-4 md:py-1">
        <span className="flex items-center gap-2">
          <Sign state={STATE_OF_HEALTH[service.health]} />
          <span className="flex flex-wrap items-center gap-x-2">
            <ServiceLink id={service} />
            {service.consumers.length === 0 && !look.isUsual && <Badge>{t.of(look.label)}</Badge>}
            <AsOf time={service.asOf} />
          </span>
        </span>
        {service.consumers.length === 0 && service.health !== "healthy" && (
          <span className="block pl-5.5 text-xs text-muted">{service.verdict.headline}</span>
        )}
        <MatchNote match={service.match} />
      </th>
      {clusters.map((cluster) => (
        <MatrixCell key={cluster} service={service} cluster={cluster} />
      ))}
    </tr>
  );
}
