import * as Tabs from "@radix-ui/react-tabs";
import type { ServiceReport } from "@/core/api/types";
import { isCause } from "@/core/findings/finding";
import { msg, type Worded } from "@/core/language/text";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { ClustersTable } from "./clusters-table";
import { EndpointsTable } from "./endpoints-table";
import { FindingCard, findingKey } from "./finding-card";
import { FindingOnset } from "./finding-onset";
import { LackedRights } from "./lacked-rights";
import { ObjectsTable } from "./objects-table";
import { Timeline } from "./timeline";

const TABS = {
  endpoints: msg("Endpoints"),
  findings: msg("Findings"),
  clusters: msg("Clusters"),
  timeline: msg("Timeline"),
  objects: msg("Objects"),
};

export const isTab = (name: string) => Object.hasOwn(TABS, name);

export function DetailsTabs({ service, chosen }: { service: Worded<ServiceReport>; chosen?: string }) {
  const t = useT();
  const [tab, setTab] = useUrlState("tab");
  const { endpoints, findings } = service;
  const amounts: Record<string, number> = { endpoints: endpoints.length, findings: findings.length };
  return (
    <Card aria-label={t("Details")}>
      <Tabs.Root value={isTab(tab) ? tab : "endpoints"} onValueChange={setTab}>
        <Tabs.List className="flex flex-wrap gap-x-2.5 border-b border-line px-3 max-sm:justify-between max-sm:text-xs sm:gap-x-5 sm:px-4">
          {Object.entries(TABS).map(([value, label]) => (
            <Tabs.Trigger
              key={value}
              value={value}
              className="-mb-px border-b-2 border-transparent py-3 text-muted hover:text-ink aria-selected:border-link aria-selected:font-semibold aria-selected:text-ink"
            >
              {t.of(label)} <span className="text-xs font-normal text-muted tabular-nums">{amounts[value]}</span>
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value="endpoints">
          <LackedRights service={service} />
          <EndpointsTable service={service} chosen={chosen} />
        </Tabs.Content>
        <Tabs.Content value="findings">
          <div className="flex flex-col gap-3 p-4">
            {findings.length === 0 && <EmptyState title={t("No findings")} />}
            {findings.map((finding) => (
              <FindingCard key={findingKey(finding)} finding={finding}>
                {isCause(finding) && <FindingOnset service={service} finding={finding} />}
              </FindingCard>
            ))}
          </div>
        </Tabs.Content>
        <Tabs.Content value="clusters">
          <ClustersTable service={service} />
        </Tabs.Content>
        <Tabs.Content value="timeline">
          <Timeline id={service} consumers={service.consumers} chosen={chosen} />
        </Tabs.Content>
        <Tabs.Content value="objects">
          <ObjectsTable service={service} />
        </Tabs.Content>
      </Tabs.Root>
    </Card>
  );
}
