import clsx from "clsx";
import { sortBy } from "es-toolkit";
import { Layers } from "lucide-react";
import { type KeyboardEvent, memo, useMemo } from "react";
import type { Arrow, Topology, TopologyNode } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isRegionId, MANY_NODES } from "@/core/topology/folding";
import { isTrouble } from "@/core/topology/states";
import { cellOf } from "@/core/topology/totals";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { lookOf, useArrowName } from "./arrow-looks";
import { CauseTag } from "./cause-tag";
import { RemarkLine } from "./remark-line";
import { select, useSelection } from "./use-selection";

type Node = Worded<TopologyNode>;

const MOST_THAT_FIT = 8;

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Tab would take thousands of presses, so it visits the headings, and the arrow keys go from cell to cell. */
function moveFocus(event: KeyboardEvent<HTMLTableElement>) {
  const [step, cell] = [STEPS[event.key], (event.target as HTMLElement).closest<HTMLTableCellElement>("td, th")];
  if (!step || !cell) return;
  event.preventDefault();
  let [row, column] = [(cell.parentElement as HTMLTableRowElement).rowIndex, cell.cellIndex];
  for (;;) {
    [row, column] = [row + step[0], column + step[1]];
    const next = event.currentTarget.rows[row]?.cells[column];
    const button = next?.querySelector("button");
    if (!next || button) return button?.focus();
  }
}

interface CellProps {
  arrow: Arrow;
  from: string;
  to: string;
  selected: boolean;
  dense: boolean;
}

/** A large grid has ten thousand, of which few change at a time. */
const GridCell = memo(({ arrow, from, to, selected, dense }: CellProps) => {
  const t = useT();
  const name = useArrowName((id) => (id === arrow.from ? from : to))(arrow);
  const { share, rest } = cellOf(arrow);
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={name}
      title={name}
      aria-pressed={selected}
      onClick={() => select(selected ? {} : { from: arrow.from, to: arrow.to })}
      className={clsx(
        "block w-full rounded-md text-xs whitespace-nowrap tabular-nums -outline-offset-2 hover:outline-1 hover:outline-muted aria-pressed:outline-2 aria-pressed:outline-link",
        dense ? "h-6.5 px-1" : "min-h-12 px-1 py-0.5",
        arrow.state === "passed" ? "bg-well" : [lookOf(arrow), "border font-semibold"],
      )}
    >
      <span className="flex items-center justify-center gap-0.5">
        {arrow.state !== "passed" && <Sign state={arrow.state} silent className="size-3" />}
        {share}
      </span>
      {!dense && rest && (
        <span className="block text-[11px] leading-3.5 font-normal whitespace-normal">{t.of(rest)}</span>
      )}
    </button>
  );
});

interface HeadingProps {
  node: Node;
  selected: boolean;
  /** A row that is not dense says how its node fares. The others have only a sign. */
  look: "column" | "upright" | "row" | "dense";
}

function Heading({ node, selected, look }: HeadingProps) {
  const remark = node.faults[0] ?? node.status;
  const isRow = look === "row" || look === "dense";
  return (
    <button
      type="button"
      aria-pressed={selected}
      title={`${node.title}\n${remark.text}`}
      onClick={() => select(selected ? {} : { node: node.id })}
      className={clsx(
        "min-h-6 min-w-6 rounded-md px-1 text-left text-[13px] -outline-offset-2 hover:bg-well aria-pressed:bg-accent-soft",
        look === "upright" ? "max-h-36 rotate-180 py-1 [writing-mode:vertical-rl]" : "max-w-28 sm:max-w-52",
      )}
    >
      <span className="flex items-center gap-1 font-semibold">
        {look !== "row" && remark.state !== "passed" && remark.state !== "waiting" && (
          <Sign state={remark.state} className="size-3" />
        )}
        {isRow && isRegionId(node.id) && <Layers aria-hidden className="size-3.5 shrink-0 text-muted" />}
        <span className="truncate">{node.title}</span> {isRow && <CauseTag node={node} className="max-sm:hidden" />}
      </span>
      {look === "row" && (
        <span className="block text-xs leading-4.5 font-normal">
          <RemarkLine remark={remark} lines={2} />
        </span>
      )}
    </button>
  );
}

/** The trouble of a grid that may not fit is gathered in the corner that is in view. */
function inOrder(nodes: Node[], arrows: Arrow[], end: "from" | "to"): Node[] {
  if (nodes.length <= MOST_THAT_FIT) return nodes;
  const troubled = new Set(arrows.filter(({ state }) => isTrouble(state)).map((arrow) => arrow[end]));
  return sortBy(nodes, [({ out }) => Number(!out), ({ id }) => Number(!troubled.has(id))]);
}

export function TopologyGrid({ topology: { nodes, arrows } }: { topology: Worded<Topology> }) {
  const t = useT();
  const { isSelected } = useSelection();
  const byEnds = useMemo(() => new Map(arrows.map((arrow) => [`${arrow.from} ${arrow.to}`, arrow])), [arrows]);
  const dense = nodes.length > MANY_NODES;
  const [rows, columns] = [inOrder(nodes, arrows, "from"), inOrder(nodes, arrows, "to")];
  return (
    <>
      <div className="relative min-h-0 grow scroll-pt-36 scroll-pl-56 overflow-auto rounded-t-xl">
        <table
          aria-label={t("Providers by consumers")}
          onKeyDown={moveFocus}
          className="w-full border-separate border-spacing-0"
        >
          <thead>
            <tr>
              <td className="sticky top-0 left-0 z-3 bg-card sm:w-52 px-3 py-2 align-bottom text-xs text-muted">
                {t("From a row to a column")}
              </td>
              {columns.map((node) => (
                <th key={node.id} scope="col" className="sticky top-0 z-2 bg-card pt-2 pb-1 text-center align-bottom">
                  <Heading
                    node={node}
                    selected={isSelected({ node: node.id })}
                    look={nodes.length > MOST_THAT_FIT ? "upright" : "column"}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((from) => (
              <tr key={from.id}>
                <th scope="row" className="sticky left-0 z-1 border-t border-line bg-card px-2 py-0.5 text-left">
                  <Heading node={from} selected={isSelected({ node: from.id })} look={dense ? "dense" : "row"} />
                </th>
                {columns.map((to) => {
                  const arrow = byEnds.get(`${from.id} ${to.id}`);
                  return (
                    <td key={to.id} className="min-w-11 border-t border-l border-line p-0.5">
                      {arrow && (
                        <GridCell
                          arrow={arrow}
                          from={from.title}
                          to={to.title}
                          selected={isSelected(arrow)}
                          dense={dense}
                        />
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="border-t border-line px-4 py-2 text-xs text-muted">
        {t("A cell has the live and the expected endpoints of a provider in a consumer. An empty one is sent nothing.")}
      </p>
    </>
  );
}
