import { useMemo } from "react";
import type { Topology } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isRegionId, MANY_NODES } from "@/core/topology/folding";
import { useNarrow } from "../use-narrow";
import { curveBetween, pointOn } from "./curves";
import { around, type Box } from "./geometry";
import { headingOf, type Lane } from "./lanes";
import { type Layout, layOut, type Placeable } from "./layout";

/** It has room for every arrow that there could be, so that a new one does not move the picture. */
function boundsOf(layout: Layout): Box {
  const ids = layout.nodes.size > MANY_NODES ? [] : [...layout.nodes.keys()];
  const labels = ids.flatMap((from) =>
    ids.flatMap((to) =>
      from === to ? [] : { ...pointOn(curveBetween(layout, from, to), 0.5), width: 70, height: 30 },
    ),
  );
  return around([layout.bounds, ...labels]);
}

/** The result stays the same object for as long as the nodes and their regions do. */
export function useLayout({ nodes, regions }: Worded<Topology>) {
  const shape = useNarrow() ? "tall" : "wide";
  const plan = JSON.stringify([
    nodes.map(({ id, region }): Placeable => ({ id, lane: isRegionId(id) ? undefined : region })),
    regions.map(({ name, title }) => [name, title]),
  ]);
  return useMemo(() => {
    const [placeables, titles] = JSON.parse(plan) as [Placeable[], [string, string][]];
    const layout = layOut(placeables, shape);
    const lanes = titles.flatMap(([name, title]): Lane[] => {
      const ground = layout.lanes.get(name);
      return ground ? [{ name, title, ground, heading: headingOf(ground, title) }] : [];
    });
    const obstacles = [...layout.nodes.values(), ...lanes.map(({ heading }) => heading)];
    return { layout, lanes, room: { obstacles, bounds: boundsOf(layout) } };
  }, [plan, shape]);
}
