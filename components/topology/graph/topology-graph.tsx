import { useMemo, useState } from "react";
import type { Arrow, Topology } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../../language/use-t";
import { titlesIn } from "../titles";
import { useFolding } from "../use-folding";
import { useSelection } from "../use-selection";
import { Arrows } from "./arrows";
import { drawingOf } from "./drawing";
import type { Box } from "./geometry";
import { GraphNode } from "./graph-node";
import { LaneGrounds, LaneHeading } from "./lanes";
import { Legend } from "./legend";
import { PanZoom } from "./pan-zoom";
import { useLayout } from "./use-layout";

export function TopologyGraph({ topology }: { topology: Worded<Topology> }) {
  const t = useT();
  const { layout, lanes, room } = useLayout(topology);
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
      ? t("{drawn} of {total} are drawn. Point at a node for its own.", {
          drawn: drawing.standing.length,
          total: drawing.total,
        })
      : drawing.crowded
        ? t("Point at a node for its counts.")
        : undefined;
  return (
    <>
      <PanZoom bounds={room.bounds} onBackgroundClick={() => select({})}>
        <LaneGrounds lanes={lanes} />
        <Arrows drawing={drawing} layout={layout} room={room} isLit={isLit} titleOf={titlesIn(topology)} />
        {lanes.map((lane) => (
          <LaneHeading key={lane.name} lane={lane} onFold={() => setFolded([lane.name], true)} />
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
