import type { Arrow } from "@/core/api/types";
import { worstFirst } from "@/core/topology/states";
import { weightOf } from "@/core/topology/totals";

/** Past this many arrows nothing can be told apart, so only those that are not fine are drawn. */
const MOST_DRAWN = 150;
/** Past this many, fine arrows fade and lose their labels until they are lit. */
const CROWD = 32;
const LABELS_IN_A_CROWD = 16;
const WIDTHS = { least: 1.25, most: 5 };

export const keyOf = ({ from, to }: Pick<Arrow, "from" | "to">) => `${from} ${to}`;

/** Which arrows are drawn and labelled. `isLit` is given while a node or an arrow has the reader's attention. */
export function drawingOf(all: Arrow[], isLit?: (arrow: Arrow) => boolean) {
  const arrows = worstFirst(all.filter(({ from, to }) => from !== to));
  const standing =
    arrows.length > MOST_DRAWN ? arrows.filter(({ state }) => state !== "passed").slice(0, MOST_DRAWN) : arrows;
  const lit = isLit && arrows.filter(isLit);
  const crowded = arrows.length > CROWD;
  const heaviest = arrows.reduce((most, arrow) => Math.max(most, weightOf(arrow)), 12);
  return {
    total: arrows.length,
    standing,
    crowded,
    /** The last is on top. */
    drawn: [...new Set([...(lit ?? []), ...standing])].reverse(),
    labelled:
      lit ??
      standing.filter(({ state }) => !crowded || state !== "passed").slice(0, crowded ? LABELS_IN_A_CROWD : CROWD),
    widthOf: (arrow: Arrow) => WIDTHS.least + (WIDTHS.most - WIDTHS.least) * (weightOf(arrow) / heaviest) ** 0.8,
  };
}
