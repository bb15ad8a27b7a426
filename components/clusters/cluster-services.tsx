import type { ServiceSummary, State } from "@/core/api/types";
import { serviceKey } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { ServiceLink } from "../services/service-link";
import { AsOf } from "../ui/as-of";
import { HealthBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";

const TROUBLE_FIRST: State[] = ["failed", "warning", "unknown", "waiting", "passed"];

interface Props {
  title: string;
  side: "consumers" | "providers";
  services: Worded<ServiceSummary>[];
  here: string;
  /** What to say where there are none. */
  none: string;
}

/** The services that one cluster consumes or provides, each with its entry for that cluster. */
export function ClusterServices({ title, side, services, here, none }: Props) {
  const t = useT();
  const rows = services
    .flatMap((service) => service[side].filter(({ cluster }) => cluster === here).map((entry) => ({ service, entry })))
    .sort((a, b) => TROUBLE_FIRST.indexOf(a.entry.state) - TROUBLE_FIRST.indexOf(b.entry.state));
  return (
    <Card aria-label={title}>
      <h2 className="px-4 pt-3.5 text-base font-semibold">
        {title} <span className="text-sm font-normal text-muted">{rows.length}</span>
      </h2>
      {rows.length === 0 ? (
        <p className="p-4 text-muted">{none}</p>
      ) : (
        <Table label={title} columns={[t("Service"), t("Endpoints here"), t("Health, in all clusters")]} rows={rows}>
          {({ service, entry }) => (
            <tr key={serviceKey(service)}>
              <Cell>
                <ServiceLink id={service} consumer={here} />
              </Cell>
              <Cell>
                <span className="flex items-center gap-1.5 tabular-nums">
                  <Sign state={entry.state} />
                  {entry.tally}
                </span>
              </Cell>
              <Cell>
                <HealthBadge health={service.health} starting={service.starting} /> <AsOf time={service.asOf} />
              </Cell>
            </tr>
          )}
        </Table>
      )}
    </Card>
  );
}
