import { minBy } from "es-toolkit";
import { FoldVertical } from "lucide-react";
import { useT } from "../../language/use-t";
import { type Box, between, placed } from "./geometry";
import { textWidth } from "./labels";

const RADIUS = 16;
/** How many copies of a box fill the way to the next one. */
const COPIES = 32;

/** An open region. */
export interface Lane {
  name: string;
  title: string;
  ground: Box[];
  heading: Box;
}

/** It stands in the top left corner of the highest box. */
export function headingOf(ground: Box[], title: string): Box {
  const { x, y, ...size } = minBy(ground, (box) => box.y) as Box;
  const width = Math.min(size.width - 16, textWidth(title) * 1.3 + 44);
  return { x: x - size.width / 2 + 8 + width / 2, y: y - size.height / 2 + 18, width, height: 26 };
}

/** The boxes, and the band that each sweeps on its way to the next, as one shape. */
function outline(ground: Box[]): string {
  const swept = ground.flatMap((box, index) => {
    const next = ground[index + 1];
    return next ? Array.from({ length: COPIES }, (_, step) => ({ ...box, ...between(box, next, step / COPIES) })) : box;
  });
  return swept
    .map((box) => {
      const { left, top, width, height } = placed({
        ...box,
        width: box.width - 2 * RADIUS,
        height: box.height - 2 * RADIUS,
      });
      return `M${left},${top}h${width}v${height}h${-width}Z`;
    })
    .join("");
}

export const LaneGrounds = ({ lanes }: { lanes: Lane[] }) => (
  <svg aria-hidden className="absolute size-px overflow-visible">
    {lanes.map(({ name, ground }) => (
      <path
        key={name}
        d={outline(ground)}
        strokeWidth={2 * RADIUS}
        strokeLinejoin="round"
        className="fill-(--ground) stroke-(--ground)"
      />
    ))}
  </svg>
);

export function LaneHeading({ lane: { title, heading }, onFold }: { lane: Lane; onFold(): void }) {
  const t = useT();
  return (
    <button
      type="button"
      aria-label={t("Fold {region}", { region: title })}
      title={t("Fold {region}", { region: title })}
      onClick={onFold}
      style={{ ...placed(heading), width: undefined, maxWidth: heading.width }}
      className="pointer-events-auto absolute flex w-max items-center gap-1.5 rounded-md bg-(--ground) px-2 text-xs font-semibold tracking-wider text-muted uppercase hover:text-ink"
    >
      <span className="truncate">{title}</span>
      <FoldVertical aria-hidden className="size-3 shrink-0" />
    </button>
  );
}
