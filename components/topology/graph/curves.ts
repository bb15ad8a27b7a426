import { clamp, range, sortBy } from "es-toolkit";
import { getOrCreate } from "@/core/util/collections";
import { memo } from "@/core/util/memo";
import { around, type Box, between, contains, overlap, type Point } from "./geometry";
import type { Layout } from "./layout";

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

/** How far each of the two arrows between a pair of nodes keeps to its own side, at its ends and between them. */
const APART = { ends: 11, middle: 24 };
const CLEARANCE = 26;
const LABEL_ROOM = { width: 100, height: 50 };
const SAMPLES = range(1, 24).map((step) => step / 24);

const OFFSETS = [0, 45, -45, 90, -90, 140, -140, 200, -200, 260, -260];
/** How far the two control points lie to the side, the gentlest first. An S counts as less gentle than a bow. */
const BENDS = sortBy(
  OFFSETS.flatMap((first) => OFFSETS.map((second) => ({ first, second }))),
  [({ first, second }) => Math.abs(first) + Math.abs(second) + Math.abs(first - second)],
);

/** De Casteljau's steps, each with a share of its own. Three equal shares give a point of the curve. */
function blossom([a, b, c, d]: Curve, r: number, s: number, t: number): Point {
  const [ab, bc, cd] = [between(a, b, r), between(b, c, r), between(c, d, r)];
  return between(between(ab, bc, s), between(bc, cd, s), t);
}

export const pointOn = (curve: Curve, t: number) => blossom(curve, t, t, t);

const part = (curve: Curve, from: number, to: number): Curve => [
  blossom(curve, from, from, from),
  blossom(curve, from, from, to),
  blossom(curve, from, to, to),
  blossom(curve, to, to, to),
];

/** Arrows that go to different places leave from different points of a node. */
const anchor = (box: Box, towards: Point): Point => ({
  x: box.x + clamp((towards.x - box.x) * 0.2, 40 - box.width / 2, box.width / 2 - 40),
  y: box.y + clamp((towards.y - box.y) * 0.08, 24 - box.height / 2, box.height / 2 - 24),
});

/** A positive offset is to the right of the way from `from` to `to`. */
function bent(from: Box, to: Box, first: number, second: number, ends = 0): Curve {
  const [start, end] = [anchor(from, to), anchor(to, from)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const beside = (share: number, offset: number): Point => {
    const { x, y } = between(start, end, share);
    return { x: x - ((end.y - start.y) / length) * offset, y: y + ((end.x - start.x) / length) * offset };
  };
  return [beside(0, ends), beside(0.25, first), beside(0.75, second), beside(1, ends)];
}

/** What speaks against a way: passing under or near a node, leaving the picture, and having no room for a label. */
function flawsOf(curve: Curve, ends: Box[], others: Box[], bounds: Box, limit: number): number {
  let [flaws, roomy] = [0, false];
  for (const t of SAMPLES) {
    const point = pointOn(curve, t);
    const near = others.find((box) => contains(box, point, CLEARANCE));
    if (near) flaws += contains(near, point, CLEARANCE / 3) ? 6 : 1;
    else roomy ||= !ends.some((box) => overlap(box, { ...point, ...LABEL_ROOM }));
    if (!contains(bounds, point)) flaws += 0.3;
    if (flaws >= limit) break;
  }
  return flaws + (roomy ? 0 : 3);
}

/** The gentlest bend that has no flaw, or else the one with the fewest. */
function bendBetween(from: Box, to: Box, { nodes, bounds }: Layout) {
  const reach = around([from, to], Math.max(...OFFSETS));
  const others = [...nodes.values()].filter((box) => box !== from && box !== to && overlap(box, reach));
  // Of two mirrored bends, the one away from the crowded middle is tried first.
  const outward = (to.x - from.x) * (from.y - bounds.y) - (to.y - from.y) * (from.x - bounds.x) >= 0 ? 1 : -1;
  let best = { first: 0, second: 0, flaws: Infinity };
  for (const bend of BENDS) {
    const [first, second] = [bend.first * outward, bend.second * outward];
    const flaws = flawsOf(bent(from, to, first, second), [from, to], others, bounds, best.flaws);
    if (flaws < best.flaws) best = { first, second, flaws };
    if (flaws === 0) break;
  }
  return best;
}

/** Where the curve leaves a box that holds its point at `inside`. */
function exit(curve: Curve, box: Box, inside: number, margin: number): number {
  let [within, beyond] = [inside, 1 - inside];
  for (let step = 0; step < 12; step++) {
    const middle = (within + beyond) / 2;
    if (contains(box, pointOn(curve, middle), margin)) within = middle;
    else beyond = middle;
  }
  return beyond;
}

function route(layout: Layout, fromId: string, toId: string): Curve {
  const [from, to] = [layout.nodes.get(fromId), layout.nodes.get(toId)] as [Box, Box];
  // Both directions take the same way, so that they run side by side and never cross.
  const forward = fromId < toId;
  const bend = forward ? bendBetween(from, to, layout) : bendBetween(to, from, layout);
  const [first, second] = forward ? [bend.first, bend.second] : [-bend.second, -bend.first];
  const curve = bent(from, to, first + APART.middle, second + APART.middle, APART.ends);
  return part(curve, exit(curve, from, 0, 1), exit(curve, to, 1, 13));
}

const curvesIn = memo((_: Layout) => new Map<string, Curve>());

/** It starts at the edge of one node, and ends short of the other to leave room for a head. */
export const curveBetween = (layout: Layout, from: string, to: string) =>
  getOrCreate(curvesIn(layout), `${from} ${to}`, () => route(layout, from, to));
