import { minBy, range, sum } from "es-toolkit";
import { type Curve, pointOn } from "./curves";
import { type Box, contains, overlap } from "./geometry";

const HEIGHT = 24;
/** Places along an arrow, from its middle outwards. */
const SHARES = [0.5, ...range(1, 7).flatMap((step) => [0.5 - step * 0.06, 0.5 + step * 0.06])];
const TRACE = range(41).map((step) => step / 40);

export interface Wanted {
  key: string;
  curve: Curve;
  text: string;
  /** It shows a sign before its text. */
  signed: boolean;
}

/** A generous guess, as measuring each label would cost a reflow. Chinese characters are about twice as wide. */
export const textWidth = (text: string) =>
  sum([...text].map((character) => (character > "\u2e7f" ? 12.5 : character === " " ? 3.6 : 7.3)));

/**
 * Gives each label, in the order given, a place on its own arrow that covers no obstacle and no other label. It
 * prefers one under which no other arrow runs, so that it is plain whose it is. A label that finds no room is left out.
 */
export function placeLabels(wanted: Wanted[], obstacles: Box[], curves: Curve[]): Map<string, Box> {
  const places = new Map<string, Box>();
  const taken = [...obstacles];
  const traces = curves.map((curve) => ({ curve, points: TRACE.map((t) => pointOn(curve, t)) }));
  for (const { key, curve, text, signed } of wanted) {
    const width = Math.round(textWidth(text) + (signed ? 30 : 14));
    const freeAt = (shift: number) =>
      SHARES.map((share): Box => {
        const { x, y } = pointOn(curve, share);
        return { x: x + shift * (width / 2 - 12), y, width, height: HEIGHT };
      }).filter((box) => !taken.some((other) => overlap(box, other, 3)));
    // Where two arrows run side by side, a label may hang to one side of its own.
    const free = [0, 1, -1].flatMap((shift) =>
      freeAt(shift).map((box, rank) => ({ box, cost: rank + 4 * shift ** 2 })),
    );
    const covered = (box: Box) =>
      sum(
        traces.map((trace) => {
          if (contains(box, trace.curve[3], 9)) return 3;
          return Number(trace.curve !== curve && trace.points.some((point) => contains(box, point, 2)));
        }),
      );
    const best = minBy(free, ({ box, cost }) => cost + 12 * covered(box));
    if (!best) continue;
    places.set(key, best.box);
    taken.push(best.box);
  }
  return places;
}
