import { FoldVertical } from "lucide-react";
import { useMemo, useState } from "react";
import type { Arrow, Topology } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isRegionId } from "@/core/topology/folding";
import { useT } from "../../language/use-t";
import { titlesIn } from "../titles";
import { useFolding } from "../use-folding";
import { useNarrow } from "../use-narrow";
import { useSelection } from "../use-selection";
import { Arrows } from "./arrows";
import { curveBetween, pointOn } from "./curves";
import { drawingOf } from "./drawing";
import { around, type Box, placed } from "./geometry";
import { GraphNode } from "./graph-node";
import { textWidth } from "./labels";
import { type Layout, layOut, type Placeable } from "./layout";
import { Legend } from "./legend";
import { PanZoom } from "./pan-zoom";

const FEW_NODES = 16;

function headingOf(lane: Box, title: string): Box {
  const width = Math.min(lane.width - 16, textWidth(title) * 1.2 + 44);
  return { x: lane.x - lane.width / 2 + 8 + width / 2, y: lane.y - lane.height / 2 + 20, width, height: 26 };
}

/** It has room for every arrow that there could be, so that a new one does not move the picture. */
function boundsOf(layout: Layout): Box {
  const ids = layout.nodes.size > FEW_NODES ? [] : [...layout.nodes.keys()];
  const middles = ids.flatMap((from) =>
    ids.flatMap((to) =>
      from === to ? [] : { ...pointOn(curveBetween(layout, from, to), 0.5), width: 60, height: 30 },
    ),
  );
  return around([layout.bounds, ...middles]);
}

function useLayout({ nodes, regions }: Worded<Topology>) {
  const shape = useNarrow() ? "tall" : "wide";
  const plan = JSON.stringify([
    nodes.map(({ id, region }): Placeable => ({ id, lane: isRegionId(id) ? undefined : region })),
    regions.map(({ name, title }) => [name, title]),
  ]);
  return useMemo(() => {
    const [placeables, titles] = JSON.parse(plan) as [Placeable[], [string, string][]];
    const layout = layOut(placeables, shape);
    const lanes = titles.flatMap(([name, title]) => {
      const box = layout.lanes.get(name);
      return box ? { name, title, box, heading: headingOf(box, title) } : [];
    });
    const obstacles = [...layout.nodes.values(), ...lanes.map(({ heading }) => heading)];
    return { layout, lanes, obstacles, bounds: boundsOf(layout) };
  }, [plan, shape]);
}

export function TopologyGraph({ topology }: { topology: Worded<Topology> }) {
  const t = useT();
  const { layout, lanes, obstacles, bounds } = useLayout(topology);
  const { selection, isSelected, select, toggle } = useSelection();
  const { setFolded } = useFolding(topology);
  const [pointed, point] = useState<string>();
  const lit = [pointed, selection.node].find((id) => id && layout.nodes.has(id));
  const { from, to } = selection;
  const { arrows } = topology;
  const isLit = useMemo(() => {
    if (lit) return (arrow: Arrow) => arrow.from === lit || arrow.to === lit;
    const isChosen = (arrow: Arrow) => arrow.from === from && arrow.to === to;
    return from !== to && arrows.some(isChosen) ? isChosen : undefined;
  }, [arrows, lit, from, to]);
  const drawing = useMemo(() => drawingOf(arrows, isLit), [arrows, isLit]);
  const note =
    drawing.standing.length < drawing.total
      ? t("{drawn} of {total} arrows are drawn, the worst first. Point at a node for its own, or open the grid.", {
          drawn: drawing.standing.length,
          total: drawing.total,
        })
      : drawing.crowded
        ? t("Point at a node for the counts of its arrows.")
        : undefined;
  return (
    <>
      <PanZoom bounds={bounds} onBackgroundClick={() => select({})}>
        {lanes.map(({ name, box }) => (
          <div key={name} style={placed(box)} className="absolute rounded-2xl bg-page" />
        ))}
        <Arrows drawing={drawing} layout={layout} obstacles={obstacles} isLit={isLit} titleOf={titlesIn(topology)} />
        {lanes.map(({ name, title, heading }) => (
          <button
            key={name}
            type="button"
            aria-label={t("Fold {region}", { region: title })}
            title={t("Fold {region}", { region: title })}
            onClick={() => setFolded([name], true)}
            style={{ ...placed(heading), width: undefined, maxWidth: heading.width }}
            className="pointer-events-auto absolute flex w-max items-center gap-1.5 rounded-md bg-page px-2 text-[11px] font-semibold tracking-wider text-muted uppercase hover:text-ink"
          >
            <span className="truncate">{title}</span>
            <FoldVertical aria-hidden className="size-3 shrink-0" />
          </button>
        ))}
        {topology.nodes.map((node) => (
          <GraphNode
            key={node.id}
            node={node}
            box={layout.nodes.get(node.id) as Box}
            selected={isSelected({ node: node.id })}
            onSelect={() => toggle({ node: node.id })}
            onLight={(on) => point(on ? node.id : undefined)}
          />
        ))}
      </PanZoom>
      <Legend note={note} />
    </>
  );
}
