import clsx from "clsx";
import { Layers } from "lucide-react";
import { type KeyboardEvent, memo, useMemo } from "react";
import type { Arrow, Topology, TopologyNode } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isRegionId, MANY_NODES } from "@/core/topology/folding";
import { cellOf } from "@/core/topology/totals";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { ARROW_LOOKS, useArrowName } from "./arrow-looks";
import { CauseTag } from "./cause-tag";
import { RemarkLine } from "./remark-line";
import { select, useSelection } from "./use-selection";

type Node = Worded<TopologyNode>;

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
        dense ? "h-6.5 px-1" : "h-11 px-1.5",
        arrow.state === "passed" ? "bg-page" : [ARROW_LOOKS[arrow.state], "border font-semibold"],
      )}
    >
      <span className="flex items-center justify-center gap-0.5">
        {arrow.state !== "passed" && <Sign state={arrow.state} silent className="size-3" />}
        {share}
      </span>
      {!dense && rest && <span className="block text-[11px] font-normal">{t.of(rest)}</span>}
    </button>
  );
});

function Heading({
  node,
  selected,
  upright,
  dense,
}: {
  node: Node;
  selected: boolean;
  upright?: boolean;
  dense: boolean;
}) {
  const remark = node.faults[0] ?? node.status;
  return (
    <button
      type="button"
      aria-pressed={selected}
      title={`${node.title}\n${remark.text}`}
      onClick={() => select(selected ? {} : { node: node.id })}
      className={clsx(
        "min-h-6 min-w-6 rounded-md p-1 text-left text-[13px] -outline-offset-2 hover:bg-well aria-pressed:bg-accent-soft",
        upright ? "max-h-36 rotate-180 [writing-mode:vertical-rl]" : "max-w-28 sm:max-w-56",
        dense && !upright && "py-0",
      )}
    >
      <span className="flex items-center gap-1.5 font-semibold">
        {isRegionId(node.id) && <Layers aria-hidden className="size-3.5 shrink-0 text-muted" />}
        <span className="truncate">{node.title}</span> {!upright && <CauseTag state={node.cause} />}
        {dense && remark.state !== "passed" && <Sign state={remark.state} className="size-3" />}
      </span>
      {!dense && (
        <span className="block text-xs leading-4.5 font-normal">
          <RemarkLine remark={remark} brief />
        </span>
      )}
    </button>
  );
}

export function TopologyGrid({ topology: { nodes, arrows } }: { topology: Worded<Topology> }) {
  const t = useT();
  const { isSelected } = useSelection();
  const byEnds = useMemo(() => new Map(arrows.map((arrow) => [`${arrow.from} ${arrow.to}`, arrow])), [arrows]);
  const dense = nodes.length > MANY_NODES;
  return (
    <>
      <div className="relative min-h-0 grow scroll-pt-36 scroll-pl-56 overflow-auto rounded-t-xl">
        <table
          aria-label={t("Providers by consumers")}
          onKeyDown={moveFocus}
          className="w-full border-separate border-spacing-0 pr-2 pb-2"
        >
          <thead>
            <tr>
              <td className="sticky top-0 left-0 z-3 w-0 bg-card px-3 py-2 align-bottom text-xs text-muted">
                {t("From a row to a column")}
              </td>
              {nodes.map((node) => (
                <th key={node.id} scope="col" className="sticky top-0 z-2 bg-card pt-2 text-center align-bottom">
                  <Heading node={node} selected={isSelected({ node: node.id })} upright={nodes.length > 8} dense />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {nodes.map((from) => (
              <tr key={from.id}>
                <th scope="row" className="sticky left-0 z-1 bg-card px-2 text-left">
                  <Heading node={from} selected={isSelected({ node: from.id })} dense={dense} />
                </th>
                {nodes.map((to) => {
                  const arrow = byEnds.get(`${from.id} ${to.id}`);
                  return (
                    <td key={to.id} className="min-w-11 p-px">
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
