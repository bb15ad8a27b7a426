import clsx from "clsx";
import { X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Topology, TopologyNode } from "@/core/api/types";
import { clusterPath } from "@/core/fleet/cluster-path";
import type { Worded } from "@/core/language/text";
import { isRegionId } from "@/core/topology/folding";
import { tallyOf } from "@/core/topology/totals";
import { useUrlState } from "../data/use-url-state";
import { DrainedBadge } from "../drain/drained-badge";
import { useT } from "../language/use-t";
import { CauseTag } from "./cause-tag";
import { MoreButton } from "./more-button";
import { RemarkLine } from "./remark-line";
import { SelectedServices } from "./selected-services";
import { titlesIn } from "./titles";
import { useFolding } from "./use-folding";
import { type Selection, select } from "./use-selection";
import { WhatIf } from "./what-if";

const ACTION = "min-h-6 text-left text-link hover:underline";
const FAULTS_SHOWN = 3;

interface Props {
  topology: Worded<Topology>;
  selection: Selection;
  /** The filters and the folded regions. */
  choice: Record<string, string>;
}

function Header({ title, children }: { title: ReactNode; children: ReactNode }) {
  const t = useT();
  return (
    <div className="flex flex-col gap-1 px-4 py-3 text-[13px] leading-4.5">
      <div className="flex items-start justify-between gap-2">
        <h2 className="flex flex-wrap items-center gap-x-2 text-base font-semibold wrap-anywhere">{title}</h2>
        <button
          type="button"
          aria-label={t("Back to the problems")}
          title={t("Back to the problems")}
          onClick={() => select({})}
          className="grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-well"
        >
          <X aria-hidden className="size-4" />
        </button>
      </div>
      {children}
    </div>
  );
}

function NodeHeader({ node, topology }: { node: Worded<TopologyNode>; topology: Worded<Topology> }) {
  const t = useT();
  const { setFolded } = useFolding(topology);
  const [all, showAll] = useState(false);
  const { id, title, region = "", status, clusters } = node;
  const faults = all ? node.faults : node.faults.slice(0, FAULTS_SHOWN);
  return (
    <Header
      title={
        <>
          {title} <CauseTag node={node} /> <DrainedBadge cluster={id} />
        </>
      }
    >
      {faults.map((fault, index) => (
        <RemarkLine key={index} remark={fault} />
      ))}
      <span className="empty:hidden">
        <MoreButton count={node.faults.length - faults.length} onClick={() => showAll(true)} />
      </span>
      <RemarkLine remark={status} />
      {isRegionId(id) ? (
        <button type="button" onClick={() => setFolded([region], false)} className={ACTION}>
          {t("Unfold its {count, plural, one {# cluster} other {# clusters}}", { count: clusters.length })}
        </button>
      ) : (
        <Link href={clusterPath(id)} prefetch={false} className={clsx(ACTION, "pt-1")}>
          {t("Open the cluster's page")}
        </Link>
      )}
    </Header>
  );
}

function ArrowHeader({ topology, selection: { from = "", to = "" } }: Omit<Props, "choice">) {
  const t = useT();
  const titleOf = titlesIn(topology);
  const between = (a: string, b: string) => topology.arrows.find((arrow) => arrow.from === a && arrow.to === b);
  const [arrow, back] = [between(from, to), from !== to && between(to, from)];
  return (
    <Header title={t("{from} to {to}", { from: titleOf(from), to: titleOf(to) })}>
      {arrow ? (
        <RemarkLine remark={{ state: arrow.state, text: t.of(tallyOf(arrow)) }} />
      ) : (
        <p className="text-muted">{t("No such arrow is in view.")}</p>
      )}
      {back && (
        <button type="button" onClick={() => select({ from: to, to: from })} className={ACTION}>
          {t("The other way: {tally}", { tally: tallyOf(back) })}
        </button>
      )}
    </Header>
  );
}

/** For a name in the URL that has no node of its own. */
function AbsentHeader({ name, topology }: { name: string; topology: Worded<Topology> }) {
  const t = useT();
  const { setFolded } = useFolding(topology);
  const holder = topology.nodes.find(({ clusters }) => clusters.includes(name));
  return (
    <Header title={name}>
      {holder ? (
        <button
          type="button"
          onClick={() => setFolded([holder.region ?? ""], false, { node: name })}
          className={ACTION}
        >
          {t("Unfold {region} to see it", { region: holder.title })}
        </button>
      ) : (
        <p className="text-muted">{t("No cluster or folded region of this name is in view.")}</p>
      )}
    </Header>
  );
}

export function SelectionPanel({ topology, selection, choice }: Props) {
  const t = useT();
  const panel = useRef<HTMLElement>(null);
  // In a narrow window the panel lies below the picture.
  useEffect(() => {
    panel.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, []);
  const [tab, setTab] = useUrlState("tab");
  const asksWhatIf = tab === "what-if";
  const { node: id } = selection;
  const node = topology.nodes.find((each) => each.id === id);
  const isCluster = id !== undefined && topology.nodes.some(({ clusters }) => clusters.includes(id));
  return (
    <section ref={panel} aria-label={t("Selection")} className="relative h-full divide-y divide-line overflow-y-auto">
      {node ? (
        <NodeHeader node={node} topology={topology} />
      ) : id ? (
        <AbsentHeader name={id} topology={topology} />
      ) : (
        <ArrowHeader topology={topology} selection={selection} />
      )}
      {isCluster && (
        <div className="flex gap-4 px-4">
          {[
            ["", t("Services")],
            ["what-if", t("What if it goes down?")],
          ].map(([name = "", words]) => (
            <button
              key={name}
              type="button"
              aria-pressed={asksWhatIf === (name !== "")}
              onClick={() => setTab(name)}
              className="-mb-px border-b-2 border-transparent py-2 text-muted hover:text-ink aria-pressed:border-link aria-pressed:font-medium aria-pressed:text-ink"
            >
              {words}
            </button>
          ))}
        </div>
      )}
      {isCluster && asksWhatIf ? <WhatIf cluster={id} /> : <SelectedServices selection={selection} choice={choice} />}
    </section>
  );
}
