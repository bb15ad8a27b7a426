// Only the names of the nodes and their regions decide the layout, so no count, fault or filter moves a node.
import { forceCollide, forceSimulation, forceY } from "d3-force";
import { clamp, maxBy, range, sum } from "es-toolkit";
import { groupBy } from "@/core/util/collections";
import { around, type Box, NODE } from "./geometry";
import { ring } from "./ring";

const COLUMN = NODE.width + 116;
const ROW = NODE.height + 62;
const LANE = { top: 44, bottom: 26, side: 30, gap: 28 };
/** With more nodes than the first, arrows find no way through the lanes. With more than the second, a ring is too large. */
const [MOST_IN_OPEN_LANES, MOST_IN_A_RING] = [6, 16];

/** The room that the layout aims to fill. */
const FRAMES = { wide: { width: 1040, height: 660 }, tall: { width: 360, height: 560 } };
export type Shape = keyof typeof FRAMES;

/** `lane` is the open region that holds it. */
export interface Placeable {
  id: string;
  lane?: string;
}

export interface Layout {
  nodes: Map<string, Box>;
  /** The ground of each open region: one box, or a chain of them along the ring. */
  lanes: Map<string, Box[]>;
  bounds: Box;
}

interface Lane {
  name?: string;
  columns: string[][];
}

function columnsOf(ids: string[], rows: number): string[][] {
  const count = Math.ceil(ids.length / rows);
  const cut = (column: number) => Math.ceil((column * ids.length) / count);
  return range(count).map((column) => ids.slice(cut(column), cut(column + 1)));
}

const widthOf = (band: Lane[]) => sum(band.map(({ columns }) => columns.length));
const rowsOf = (band: Lane[]) => Math.max(...band.flatMap(({ columns }) => columns.map(({ length }) => length)));

/** Sets the lanes side by side, and starts a new band below when one is full. */
function wrap(lanes: Lane[], mostColumns: number): Lane[][] {
  const bands: Lane[][] = [];
  for (const lane of lanes) {
    const last = bands.at(-1);
    if (last && widthOf([...last, lane]) <= mostColumns) last.push(lane);
    else bands.push([lane]);
  }
  return bands;
}

/** Of all the ways to cut the lanes into columns and bands, the one that is drawn largest in the frame. */
function bestBands(groups: Map<string | undefined, Placeable[]>, shape: Shape): Lane[][] {
  const sizes = [...groups.values()].map(({ length }) => length);
  const options = range(Math.max(...sizes), 0, -1).flatMap((rows) => {
    const lanes = [...groups].map(([name, group]) => ({
      name,
      columns: columnsOf(
        group.map(({ id }) => id),
        rows,
      ),
    }));
    return range(Math.min(widthOf(lanes), 24), 0, -1).map((mostColumns) => wrap(lanes, mostColumns));
  });
  const zoomOf = (bands: Lane[][]) => {
    const width = Math.max(...bands.map(widthOf)) * COLUMN;
    const height = sum(bands.map((band) => (rowsOf(band) + (widthOf(band) > 1 ? 0.5 : 0)) * ROW + LANE.gap));
    return Math.min(0.95, FRAMES[shape].width / width, FRAMES[shape].height / height);
  };
  return maxBy(options, zoomOf) ?? [];
}

/**
 * Each node keeps to its column, is drawn to the middle of the band, and pushes its neighbours away. The columns are
 * set close enough to interlock like a honeycomb, which leaves arrows a way between the nodes of the next one.
 */
function settle(columns: string[][], pitch: number) {
  const longest = Math.max(...columns.map(({ length }) => length));
  const bodies = columns.flatMap((ids, column) =>
    ids.map((id, row) => ({
      id,
      column,
      fx: column * pitch * Math.sin(Math.PI / 3),
      y: (row + Math.floor((longest - ids.length) / 2) + (column % 2) / 2 - (longest - 0.5) / 2) * pitch,
    })),
  );
  forceSimulation(bodies)
    .force("middle", forceY(0).strength(0.02))
    .force("apart", forceCollide(pitch / 2).iterations(4))
    .stop()
    .tick(200);
  return bodies;
}

function inLanes(groups: Map<string | undefined, Placeable[]>, shape: Shape): Omit<Layout, "bounds"> {
  const [nodes, lanes] = [new Map<string, Box>(), new Map<string, Box[]>()];
  const bands = bestBands(groups, shape);
  const room = FRAMES[shape].height / bands.length - NODE.height - LANE.top - LANE.bottom - LANE.gap;
  let top = 0;
  for (const band of bands) {
    const bodies = settle(
      band.flatMap(({ columns }) => columns),
      clamp(room / (rowsOf(band) - 0.5), ROW, 5.5 * ROW),
    );
    const highest = Math.min(...bodies.map(({ y }) => y));
    const left = -((widthOf(band) - 1) * COLUMN) / 2;
    for (const { id, column, y } of bodies)
      nodes.set(id, {
        ...NODE,
        x: left + column * COLUMN,
        y: Math.round(top + LANE.top + NODE.height / 2 + y - highest),
      });
    const boxesOf = (ids: string[]) => ids.flatMap((id) => nodes.get(id) ?? []);
    const height = around(boxesOf(bodies.map(({ id }) => id))).height + LANE.top + LANE.bottom;
    for (const { name, columns } of band) {
      const { x, width } = around(boxesOf(columns.flat()), LANE.side);
      if (name !== undefined) lanes.set(name, [{ x, y: top + height / 2, width, height }]);
    }
    top += height + LANE.gap;
  }
  return { nodes, lanes };
}

function inRing(groups: Map<string | undefined, Placeable[]>): Omit<Layout, "bounds"> {
  const nodes = ring([...groups.values()].flat());
  const groundOf = ({ id }: Placeable): Box => {
    const { x, y } = nodes.get(id) as Box;
    return { x, y: y - 10, width: NODE.width + 28, height: NODE.height + 48 };
  };
  const lanes = [...groups].flatMap(([name, group]) =>
    name === undefined ? [] : [[name, group.map(groundOf)] as const],
  );
  // A region that has the whole ring also has its middle.
  return { nodes, lanes: new Map(lanes.map(([name, chain]) => [name, groups.size > 1 ? chain : [around(chain, 8)]])) };
}

export function layOut(placeables: Placeable[], shape: Shape): Layout {
  const groups = groupBy(placeables, ({ lane }) => lane);
  const { length } = placeables;
  const isRing = shape === "wide" && length <= MOST_IN_A_RING && (groups.size === 1 || length > MOST_IN_OPEN_LANES);
  const { nodes, lanes } = isRing ? inRing(groups) : inLanes(groups, shape);
  return { nodes, lanes, bounds: around([...nodes.values(), ...[...lanes.values()].flat()]) };
}
