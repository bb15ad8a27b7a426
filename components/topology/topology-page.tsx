"use client";

import clsx from "clsx";
import { sumBy } from "es-toolkit";
import type { CSSProperties } from "react";
import type { Topology } from "@/core/api/types";
import { HEALTHS } from "@/core/findings/standing";
import type { Worded } from "@/core/language/text";
import { MANY_NODES } from "@/core/topology/folding";
import { failureIn } from "../data/api";
import { useLive } from "../data/live-provider";
import { useTopology } from "../data/queries";
import { setUrlState, useUrlState } from "../data/use-url-state";
import { RecentEntries, RecentStrip } from "../history/recent";
import { useT } from "../language/use-t";
import { KarmadaHealth } from "../problems/karmada-health";
import { ProblemPanel } from "../problems/problem-panel";
import { Card } from "../ui/card";
import { EmptyState, Loading } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { TopologyGraph } from "./graph/topology-graph";
import { SelectionPanel } from "./selection-panel";
import { Toolbar, VIEWS, type ViewName } from "./toolbar";
import { TopologyGrid } from "./topology-grid";
import { TopologyTable } from "./topology-table";
import { useNarrow } from "./use-narrow";
import { select, useSelection } from "./use-selection";
import { useTop } from "./use-top";

const PICTURES = { graph: TopologyGraph, grid: TopologyGrid, table: TopologyTable };

function useChoice() {
  const [[namespace], [service], [health]] = [useUrlState("namespace"), useUrlState("service"), useUrlState("health")];
  const filters = { namespace, service, health: HEALTHS.find((each) => each === health) ?? "" };
  return { choice: { ...filters, fold: useUrlState("fold")[0] }, filtered: Object.values(filters).some(Boolean) };
}

const MOST_NODES_ON_A_PHONE = 6;

/** The graph, unless it would be too small to read. */
function useView(topology: Worded<Topology> | undefined): ViewName {
  const [view] = useUrlState("view");
  const narrow = useNarrow();
  if (Object.hasOwn(VIEWS, view)) return view as ViewName;
  if (topology && narrow && topology.nodes.length > MOST_NODES_ON_A_PHONE) return "table";
  return topology && topology.nodes.length > MANY_NODES && topology.regions.length < 2 ? "grid" : "graph";
}

/** Says what the picture counts. It is always there, so that the picture below it does not jump. */
function Scope({ topology, filtered }: { topology: Worded<Topology>; filtered: boolean }) {
  const t = useT();
  const { nodes, scope, services, arrows, loading } = topology;
  const clusters = sumBy(nodes, (node) => node.clusters.length);
  return (
    <p className="border-b border-line px-4 py-1.5 text-xs text-muted wrap-anywhere">
      {filtered
        ? t("{count, plural, =0 {No service matches} one {# service matches} other {# services match}} the filters.", {
            count: services,
          })
        : t(
            "{services, plural, one {# service} other {# services}} in {clusters, plural, one {# cluster} other {# clusters}}.",
            {
              services,
              clusters,
            },
          )}{" "}
      {loading
        ? t("Some of the fleet is still being read.")
        : arrows.length === 0 && services > 0 && t("No cluster is known to feed another.")}{" "}
      {scope}{" "}
      {filtered && (
        <button
          type="button"
          onClick={() => setUrlState({ namespace: "", service: "", health: "" })}
          className="text-link underline"
        >
          {t("Clear the filters")}
        </button>
      )}
    </p>
  );
}

function Placeholder({ topology, error }: { topology?: Worded<Topology>; error?: Error | null }) {
  const t = useT();
  const { status } = useLive();
  if (error || status.problem)
    return (
      <EmptyState title={t("The topology cannot be shown")}>
        {!status.problem && error && t.of(failureIn(error).message)}
      </EmptyState>
    );
  if (!topology || topology.loading) return <Loading>{t("Reading the fleet")}</Loading>;
  return <EmptyState title={t("No member cluster is known")}>{topology.scope}</EmptyState>;
}

export function TopologyPage() {
  const t = useT();
  const { choice, filtered } = useChoice();
  const { data: topology, error } = useTopology(choice);
  const view = useView(topology);
  const { selection } = useSelection();
  const { element, top } = useTop();
  const Picture = PICTURES[view];
  const selected = Object.values(selection).join(" ");
  return (
    <div className="flex flex-col gap-3 min-[110rem]:mx-[calc(50%-50vw+1.5rem)]">
      <PageHeader title={t("Topology")} badges={<Toolbar topology={topology} view={view} />}>
        <KarmadaHealth />
      </PageHeader>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the buttons within */}
      <div
        ref={element}
        style={{ "--top": `${top}px` } as CSSProperties}
        onKeyDown={({ key }) => key === "Escape" && select({})}
        className="grid grid-cols-1 gap-3 lg:h-[calc(100dvh-var(--top)-1.25rem)] lg:min-h-128 lg:grid-cols-[minmax(0,1fr)_clamp(20rem,26vw,26rem)] lg:grid-rows-1"
      >
        <div className="flex min-h-0 min-w-0 flex-col gap-3">
          <Card
            aria-label={t("Fleet topology")}
            className={clsx(
              "flex min-h-0 grow flex-col",
              { graph: "max-lg:h-168", grid: "max-lg:max-h-[80dvh]", table: "" }[view],
            )}
          >
            {topology && topology.nodes.length > 0 ? (
              <>
                <Scope topology={topology} filtered={filtered} />
                <Picture topology={topology} />
              </>
            ) : (
              <Placeholder topology={topology} error={error} />
            )}
          </Card>
          <RecentStrip />
        </div>
        <Card className="overflow-hidden">
          {topology && selected ? (
            <SelectionPanel key={selected} topology={topology} selection={selection} choice={choice} />
          ) : (
            <ProblemPanel
              whenNone={t(
                "Choose a cluster or an arrow to see its services, and what the loss of a cluster would cost.",
              )}
            >
              <RecentEntries />
            </ProblemPanel>
          )}
        </Card>
      </div>
    </div>
  );
}
