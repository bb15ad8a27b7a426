import { sortBy } from "es-toolkit";
import type { Arrow } from "@/core/api/types";
import { isTrouble, worstFirst } from "@/core/topology/states";
import { lostShare, weightOf } from "@/core/topology/totals";

/** Past this many arrows nothing can be told apart, so only those that are not fine are drawn. */
const MOST_DRAWN = 150;
/** Past this many, all but the worst arrows fade and lose their labels until they are lit. */
const CROWD = 32;
const LABELS_IN_A_CROWD = 12;
const WIDTHS = { least: 1.25, most: 5, mostInACrowd: 3 };

export const keyOf = ({ from, to }: Pick<Arrow, "from" | "to">) => `${from} ${to}`;

/** In a large fleet nearly every arrow loses something, so those stand out that lose at least half as much as the worst. */
function worstOf(arrows: Arrow[]): Arrow[] {
  const troubled = arrows.filter(({ state }) => isTrouble(state));
  if (troubled.length <= LABELS_IN_A_CROWD) return arrows.filter(({ state }) => state !== "passed");
  const most = Math.max(...troubled.map(lostShare));
  return troubled.filter((arrow) => lostShare(arrow) >= most / 2);
}

/** Which arrows are drawn and labelled. `isLit` is given while a node or an arrow has the reader's attention. */
export function drawingOf(all: Arrow[], isLit?: (arrow: Arrow) => boolean) {
  const between = all.filter(({ from, to }) => from !== to);
  const arrows = worstFirst(sortBy(between, [(arrow) => -lostShare(arrow)]));
  const standing =
    arrows.length > MOST_DRAWN ? arrows.filter(({ state }) => state !== "passed").slice(0, MOST_DRAWN) : arrows;
  const lit = isLit && arrows.filter(isLit);
  const crowded = arrows.length > CROWD;
  const prominent = crowded ? worstOf(standing) : standing;
  const heaviest = arrows.reduce((most, arrow) => Math.max(most, weightOf(arrow)), 12);
  const widest = crowded ? WIDTHS.mostInACrowd : WIDTHS.most;
  return {
    total: arrows.length,
    standing,
    crowded,
    prominent: new Set(prominent),
    /** The last is on top. */
    drawn: [...new Set([...(lit ?? []), ...prominent, ...standing])].reverse(),
    labelled: lit ?? prominent.slice(0, crowded ? LABELS_IN_A_CROWD : CROWD),
    widthOf: (arrow: Arrow) => WIDTHS.least + (widest - WIDTHS.least) * (weightOf(arrow) / heaviest) ** 0.8,
  };
}
