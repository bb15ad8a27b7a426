import { clamp } from "es-toolkit";
import type { Arrow } from "@/core/api/types";
import { isTrouble } from "@/core/topology/states";
import { lostShare } from "@/core/topology/totals";
import { STROKE } from "../../ui/tone";
import type { Curve } from "./curves";

const GREY = "color-mix(in srgb, var(--color-muted) 45%, var(--color-edge))";
/** The length of a dash and its gap. */
const DASHES = 28;

interface Props {
  arrow: Pick<Arrow, "state"> & Parameters<typeof lostShare>[0];
  curve: Curve;
  width: number;
  /** A fine arrow is drawn darker while it is lit. */
  lit?: boolean;
}

/** Grey stands for the endpoints that are live, and the coloured dashes grow with the share that is not. */
export function ArrowLine({ arrow, curve, width, lit }: Props) {
  const [start, first, second, end] = curve;
  const path = `M${start.x},${start.y} C${[first, second, end].map(({ x, y }) => `${x},${y}`).join(" ")}`;
  const angle = (Math.atan2(end.y - second.y, end.x - second.x) * 180) / Math.PI;
  const grey = lit ? "var(--color-muted)" : GREY;
  const troubled = isTrouble(arrow.state);
  const lost = lostShare(arrow);
  const dashes = lost < 1 ? [DASHES * clamp(lost, 0.15, 0.85), DASHES * clamp(1 - lost, 0.15, 0.85)] : [9, 6];
  const wing = 3.5 + width * 0.7;
  return (
    <g fill="none" strokeWidth={width}>
      {troubled ? (
        <>
          {lost < 1 && <path d={path} stroke={grey} />}
          <path d={path} stroke={STROKE[arrow.state]} strokeDasharray={dashes.join(" ")} />
        </>
      ) : arrow.state === "unknown" ? (
        <path d={path} stroke={grey} strokeLinecap="round" strokeDasharray={`0.1 ${width + 4}`} />
      ) : (
        <path d={path} stroke={grey} />
      )}
      <path
        d={`M-1,${-wing} L11,0 L-1,${wing} Z`}
        transform={`translate(${end.x} ${end.y}) rotate(${angle})`}
        fill={troubled ? STROKE[arrow.state] : grey}
      />
      {/* A thin line is hard to hit. */}
      <path d={path} stroke="transparent" strokeWidth={14} />
    </g>
  );
}
