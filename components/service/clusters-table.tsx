import type { ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { edgeLook } from "../flow-graph/edge-label";
import type { Item } from "../flow-graph/layout";
import { useT } from "../language/use-t";
import { LastRead } from "../ui/as-of";
import { Badge } from "../ui/badge";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";

type Member = Extract<Item, { role: "provider" | "consumer" }>;

/** The graph as a table, with no cluster folded away. */
export function ClustersTable({ service }: { service: Worded<ServiceReport> }) {
  const { providers, consumers, controlPlane } = service;
  const t = useT();
  const rows: Member[] = [
    ...providers.map((view) => ({ role: "provider", view }) as const),
    ...consumers.map((view) => ({ role: "consumer", view }) as const),
  ];
  return (
    <>
      <p className="flex flex-wrap items-center gap-1.5 border-b border-line px-4 py-2.5 text-[13px]">
        <Sign state={controlPlane.state} />
        <span className="font-medium">{controlPlane.title}</span>
        {controlPlane.atFault && <Badge>{t("Cause")}</Badge>}
        {controlPlane.lines.join(" · ")}
        <LastRead unread={controlPlane.unread} />
      </p>
      <Table
        stacks
        label={t("Clusters of the service")}
        columns={[
          t("Cluster"),
          t("Role"),
          t("Endpoints"),
          t("Between clusters"),
          t("Delivered by"),
          t("Workload or name"),
        ]}
        rows={rows}
      >
        {(item) => (
          <tr
            key={`${item.role} ${item.view.cluster}`}
            className="text-[13px] max-md:wrap-anywhere md:whitespace-nowrap"
          >
            <Cell>
              <span className="flex items-center gap-1.5 font-medium">
                <Sign state={item.view.state} />
                {item.view.cluster}
                {item.view.atFault && <Badge>{t("Cause")}</Badge>}
              </span>
            </Cell>
            <Cell>
              {item.role === "provider" ? [t("Provider"), item.view.mode].filter(Boolean).join(", ") : t("Consumer")}
            </Cell>
            <Cell className="max-md:w-full">
              {item.view.tally} <LastRead unread={item.view.unread} beside={item.view.tally} />
            </Cell>
            <Cell label={t("Between clusters")}>{t.of(edgeLook(item, service).label)}</Cell>
            <Cell label={t("Delivered by")}>{t.of(listed(item.view.deliveredBy))}</Cell>
            <Cell className="max-md:w-full max-md:text-muted">
              {item.role === "provider" ? item.view.workload : item.view.dnsName}
            </Cell>
          </tr>
        )}
      </Table>
    </>
  );
}
