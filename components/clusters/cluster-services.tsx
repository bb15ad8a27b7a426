import type { ServiceSummary } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { type Side, standingsIn } from "@/core/report/cluster-standing";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { AsOf } from "../ui/as-of";
import { Badge, HealthBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";

interface Props {
  title: string;
  side: Side;
  services: Worded<ServiceSummary>[];
  here: string;
  /** What to say where there are none. */
  none: string;
}

/** The services that one cluster consumes or provides, each as it fares in that cluster. */
export function ClusterServices({ title, side, services, here, none }: Props) {
  const t = useT();
  const rows = standingsIn(services, side, here);
  return (
    <Card aria-label={title}>
      <h2 className="px-4 pt-3.5 text-base font-semibold">
        {title} <span className="text-sm font-normal text-muted">{rows.length}</span>
      </h2>
      {rows.length === 0 ? (
        <p className="p-4 text-muted">{none}</p>
      ) : (
        <Table stacks label={title} columns={[t("Service"), t("Endpoints here"), t("Health here")]} rows={rows}>
          {({ service, state, tally, health, starting, asOf }) => (
            <tr key={serviceKey(service)}>
              <Cell className="max-md:w-full">
                <ServiceLink id={service} consumer={side === "consumers" ? here : undefined} />
              </Cell>
              <Cell className="max-md:mr-auto">
                <span className="flex items-center gap-1.5 tabular-nums">
                  <Sign state={state} />
                  {tally}
                </span>
              </Cell>
              <Cell>
                {health ? (
                  <HealthBadge health={health} starting={starting} />
                ) : (
                  <Badge state="waiting">{t("Idle")}</Badge>
                )}{" "}
                <AsOf time={asOf} />
              </Cell>
            </tr>
          )}
        </Table>
      )}
    </Card>
  );
}
