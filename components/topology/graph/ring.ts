import { range, sum, zip } from "es-toolkit";
import { type Box, NODE, overlap, type Point } from "./geometry";

/** The least distance between the centres of two neighbours, side by side or one above the other. */
const STEP = { x: NODE.width + 48, y: NODE.height + 58 };
/** The half axes with which a few nodes fill the frame. */
const LEAST = { x: 390, y: 262 };
const BETWEEN_REGIONS = 0.3;
const LEAST_GAP = 36;
const SAMPLES = 720;

/** A point of a curve between an ellipse and a rectangle, which uses a window better than the ellipse. */
function onRim(turn: number): Point {
  const angle = 2 * Math.PI * turn - Math.PI / 2;
  const bulge = (share: number) => Math.sign(share) * Math.abs(share) ** 0.75;
  return { x: LEAST.x * bulge(Math.cos(angle)), y: LEAST.y * bulge(Math.sin(angle)) };
}

/** The rim, with the distance so far at each point, counted in neighbours. */
function measuredRim() {
  let distance = 0;
  return range(SAMPLES + 1).map((index) => {
    const [before, point] = [onRim(Math.max(0, index - 1) / SAMPLES), onRim(index / SAMPLES)];
    distance += Math.max(Math.abs(point.x - before.x) / STEP.x, Math.abs(point.y - before.y) / STEP.y);
    return { ...point, distance };
  });
}

/** With every node on the rim, no arrow has to go around one. The nodes of a region follow each other. */
export function ring(members: { id: string; lane?: string }[]): Map<string, Box> {
  const rim = measuredRim();
  const length = rim.at(-1)?.distance ?? 1;
  const gaps = members.map(({ lane }, index) => 1 + (lane === members.at(index - 1)?.lane ? 0 : BETWEEN_REGIONS));
  const total = sum(gaps);
  // A pair stands side by side, and any other even number has a level top.
  const start = members.length === 2 ? 0.75 : members.length % 2 ? 0 : 1 - 0.5 / members.length;
  const at = (scale: number) =>
    members.map((_, index): Box => {
      const share = (start + sum(gaps.slice(1, index + 1)) / total) % 1;
      const { x, y } = rim.find(({ distance }) => distance >= share * length) ?? onRim(0);
      return { ...NODE, x: Math.round(x * scale), y: Math.round(y * scale) };
    });
  // Where the rim turns, two neighbours are closer than their distance along it.
  const isTight = (boxes: Box[]) => boxes.some((a) => boxes.some((b) => a !== b && overlap(a, b, LEAST_GAP)));
  let scale = members.length < 4 ? 0.8 : Math.max(1, total / length);
  while (isTight(at(scale))) scale *= 1.02;
  return new Map(
    zip(
      members.map(({ id }) => id),
      at(scale),
    ),
  );
}
