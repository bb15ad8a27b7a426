import * as Tabs from "@radix-ui/react-tabs";
import type { ServiceReport } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { ClustersTable } from "./clusters-table";
import { EndpointsTable } from "./endpoints-table";
import { FindingCard, findingKey } from "./finding-card";
import { ObjectsTable } from "./objects-table";
import { Timeline } from "./timeline";

export function DetailsTabs({ service, chosen }: { service: Worded<ServiceReport>; chosen?: string }) {
  const t = useT();
  const [tab, setTab] = useUrlState("tab");
  const { endpoints, findings } = service;
  const tabs = [
    ["endpoints", t("Endpoints"), endpoints.length],
    ["findings", t("Findings"), findings.length],
    ["clusters", t("Clusters"), undefined],
    ["timeline", t("Timeline"), undefined],
    ["objects", t("Objects"), undefined],
  ] as const;
  return (
    <Card aria-label={t("Details")}>
      <Tabs.Root value={tabs.find(([value]) => value === tab)?.[0] ?? "endpoints"} onValueChange={setTab}>
        <Tabs.List className="flex flex-wrap gap-x-5 border-b border-line px-4">
          {tabs.map(([value, label, amount]) => (
            <Tabs.Trigger
              key={value}
              value={value}
              className="-mb-px border-b-2 border-transparent py-3 text-muted hover:text-ink aria-selected:border-link aria-selected:font-semibold aria-selected:text-ink"
            >
              {label} <span className="text-xs font-normal text-muted tabular-nums">{amount}</span>
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value="endpoints">
          <EndpointsTable service={service} chosen={chosen} />
        </Tabs.Content>
        <Tabs.Content value="findings">
          <div className="flex flex-col gap-3 p-4">
            {findings.length === 0 && <EmptyState title={t("No findings")} />}
            {findings.map((finding) => (
              <FindingCard key={findingKey(finding)} finding={finding} />
            ))}
          </div>
        </Tabs.Content>
        <Tabs.Content value="clusters">
          <ClustersTable service={service} />
        </Tabs.Content>
        <Tabs.Content value="timeline">
          <Timeline service={service} chosen={chosen} />
        </Tabs.Content>
        <Tabs.Content value="objects">
          <ObjectsTable service={service} />
        </Tabs.Content>
      </Tabs.Root>
    </Card>
  );
}
