import clsx from "clsx";
import { sortBy } from "es-toolkit";
import { useMemo } from "react";
import type { Arrow, Topology, TopologyNode } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isTrouble, stateOfNode, worstFirst } from "@/core/topology/states";
import { tallyOf } from "@/core/topology/totals";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { Cell, Table } from "../ui/table";
import { TEXT } from "../ui/tone";
import { useArrowName } from "./arrow-looks";
import { CauseTag } from "./cause-tag";
import { RemarkLine } from "./remark-line";
import { titlesIn } from "./titles";
import { useSelection } from "./use-selection";

const FAULTS_SHOWN = 3;
const OPENER = "min-h-6 text-left font-semibold hover:underline";

function ArrowRow({ arrow, titleOf }: { arrow: Arrow; titleOf(id: string): string }) {
  const t = useT();
  const name = useArrowName(titleOf)(arrow);
  const { isSelected, toggle } = useSelection();
  const { from, to, state, services, expected, missing } = arrow;
  const count = (amount: number | null) => amount ?? <span className="text-muted">{t("unknown")}</span>;
  return (
    <tr className={clsx(isSelected(arrow) && "bg-accent-soft")}>
      <Cell className="font-semibold wrap-anywhere">{titleOf(from)}</Cell>
      <Cell label="→" className="font-semibold wrap-anywhere">
        {titleOf(to)}
      </Cell>
      <Cell className="max-md:w-full">
        <button
          type="button"
          aria-label={name}
          aria-pressed={isSelected(arrow)}
          onClick={() => toggle({ from, to })}
          className={clsx(OPENER, "flex items-center gap-1.5", isTrouble(state) && TEXT[state])}
        >
          <Sign state={state} silent />
          {t.of(tallyOf(arrow))}
        </button>
      </Cell>
      <Cell label={t("Expected")}>{count(expected)}</Cell>
      <Cell label={t("Missing")}>{count(missing)}</Cell>
      <Cell label={t("Services")}>{services}</Cell>
    </tr>
  );
}

function NodeRow({ node, region }: { node: Worded<TopologyNode>; region?: string }) {
  const t = useT();
  const { isSelected, toggle } = useSelection();
  const { id, title, faults, status, provides, calls } = node;
  const selected = isSelected({ node: id });
  return (
    <tr className={clsx(selected && "bg-accent-soft")}>
      <Cell>
        <span className="flex items-center gap-2">
          <button
            type="button"
            aria-pressed={selected}
            onClick={() => toggle({ node: id })}
            className={clsx(OPENER, "wrap-anywhere")}
          >
            {title}
          </button>{" "}
          <CauseTag node={node} />
        </span>
      </Cell>
      <Cell className="text-muted">{region}</Cell>
      <Cell className="text-[13px] leading-4.5 max-md:w-full">
        {faults.slice(0, FAULTS_SHOWN).map((fault, index, { length }) => (
          <RemarkLine key={index} remark={fault} lines={2} more={index === length - 1 ? faults.length - length : 0} />
        ))}
        <RemarkLine remark={status} />
      </Cell>
      <Cell label={t("Provides")}>{provides}</Cell>
      <Cell label={t("Calls")}>{calls}</Cell>
    </tr>
  );
}

export function TopologyTable({ topology }: { topology: Worded<Topology> }) {
  const t = useT();
  const titleOf = titlesIn(topology);
  const arrows = useMemo(() => worstFirst(topology.arrows), [topology.arrows]);
  const nodes = sortBy(worstFirst(topology.nodes.map((node) => ({ node, state: stateOfNode(node) }))), [
    ({ node }) => Number(!node.causeIsShared),
    ({ node }) => Number(!node.cause),
  ]);
  return (
    <div className="relative min-h-0 grow overflow-y-auto rounded-xl">
      <h2 className="px-4 pt-3 font-semibold">{t("Clusters")}</h2>
      <Table
        stacks
        label={t("Clusters")}
        columns={[t("Name"), t("Region"), t("State"), t("Provides"), t("Calls")]}
        rows={nodes}
      >
        {({ node }) => (
          <NodeRow
            key={node.id}
            node={node}
            region={topology.regions.find(({ name }) => name === node.region)?.title}
          />
        )}
      </Table>
      <h2 className="border-t border-line px-4 pt-4 font-semibold">{t("Feeds")}</h2>
      <Table
        stacks
        label={t("Feeds")}
        columns={[t("From"), t("To"), t("Endpoints"), t("Expected"), t("Missing"), t("Services")]}
        rows={arrows}
      >
        {(arrow) => <ArrowRow key={`${arrow.from} ${arrow.to}`} arrow={arrow} titleOf={titleOf} />}
      </Table>
    </div>
  );
}
