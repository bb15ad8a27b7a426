import { minBy, range, sum } from "es-toolkit";
import { type Curve, pointOn } from "./curves";
import { type Box, contains, overlap } from "./geometry";

const HEIGHT = 24;
/** Places along an arrow, from its middle outwards. */
const SHARES = [0.5, ...range(1, 7).flatMap((step) => [0.5 - step * 0.06, 0.5 + step * 0.06])];
/** In steps away from the middle. */
const COSTS = { hanging: 4, line: 12, head: 36, cutOff: 60 };
const TRACE = range(41).map((step) => step / 40);

export interface Wanted {
  key: string;
  curve: Curve;
  /** Its wordings, the fullest first. */
  texts: string[];
  /** It shows a sign before its text. */
  signed: boolean;
}

export interface Room {
  obstacles: Box[];
  /** What the frame shows when it is fitted. */
  bounds: Box;
}

/** A generous guess, as measuring each label would cost a reflow. Chinese characters are about twice as wide. */
export const textWidth = (text: string) =>
  sum([...text].map((character) => (character > "\u2e7f" ? 12.5 : /[ ,fil]/.test(character) ? 3.7 : 7.4)));

/**
 * Gives each label, in the order given, a place on its own arrow that covers no obstacle and no other label. It
 * prefers one under which no other arrow runs, so that it is plain whose it is. A label that finds no room is left out.
 */
export function placeLabels(wanted: Wanted[], { obstacles, bounds }: Room, curves: Curve[]) {
  const places = new Map<string, { box: Box; text: string }>();
  const taken = [...obstacles];
  const traces = curves.map((curve) => ({ curve, points: TRACE.map((t) => pointOn(curve, t)) }));

  function clutter(box: Box, own: Curve): number {
    const isCutOff = Math.abs(box.x - bounds.x) + box.width / 2 > bounds.width / 2 + 12;
    const heads = traces.filter(({ curve }) => contains(box, curve[3], 9));
    const lines = traces.filter(
      ({ curve, points }) => curve !== own && points.some((point) => contains(box, point, 2)),
    );
    return COSTS.cutOff * Number(isCutOff) + COSTS.head * heads.length + COSTS.line * lines.length;
  }

  function bestPlace(curve: Curve, width: number): Box | undefined {
    // Where two arrows run side by side, a label may hang to one side of its own.
    const spots = [0, 1, -1].flatMap((side) =>
      SHARES.map((share, rank) => {
        const { x, y } = pointOn(curve, share);
        const box = { x: x + side * (width / 2 - 12), y, width, height: HEIGHT };
        return { box, cost: rank + COSTS.hanging * Math.abs(side) };
      }),
    );
    const free = spots.filter(({ box }) => !taken.some((other) => overlap(box, other, 3)));
    return minBy(free, ({ box, cost }) => cost + clutter(box, curve))?.box;
  }

  for (const { key, curve, texts, signed } of wanted)
    for (const text of texts) {
      const box = bestPlace(curve, Math.round(textWidth(text) + (signed ? 32 : 16)));
      if (!box) continue;
      places.set(key, { box, text });
      taken.push(box);
      break;
    }
  return places;
}
