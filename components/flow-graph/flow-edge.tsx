import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { TimeAgo } from "../ui/time";
import { FILL, STROKE, TEXT } from "../ui/tone";
import { type EdgeLook, lineState } from "./edge-label";

/** `spread` moves the end at the control plane up or down, so that edges do not meet in one point. */
export type FlowEdgeType = Edge<{ look: EdgeLook; spread: number; intoHub: boolean }>;

function Pill({
  state,
  label,
  signed,
  below,
}: Pick<EdgeLook, "state" | "label"> & { signed: boolean; below: ReactNode }) {
  const t = useT();
  return (
    <span
      className={clsx(
        "block rounded-xl px-2 py-0.5 text-center text-xs font-semibold whitespace-nowrap tabular-nums",
        FILL[state],
        TEXT[state],
      )}
    >
      <span className="flex items-center justify-center gap-0.5">
        {signed && <Sign state={state} className="size-3" />}
        {t.of(label)}
      </span>
      {below && <span className="block text-[10px]/3 font-medium">{below}</span>}
    </span>
  );
}

/** A test's result takes the room of `by`, or the badges of neighbouring edges would overlap. */
export const EdgeBadge = ({ look: { state, label, by, test } }: { look: EdgeLook }) => (
  <span className="flex flex-col items-center gap-0.5">
    {label && <Pill state={state} label={label} signed={state === "failed"} below={!test && by} />}
    {test && <Pill state={test.state} label={test.label} signed below={<TimeAgo time={test.at} />} />}
  </span>
);

export function FlowEdge({
  data,
  sourceX,
  sourceY,
  targetX,
  targetY,
  sourcePosition,
  targetPosition,
}: EdgeProps<FlowEdgeType>) {
  if (!data) return null;
  const { look, spread, intoHub } = data;
  const state = lineState(look);
  const [path, x, y] = getBezierPath({
    sourceX,
    targetX,
    sourcePosition,
    targetPosition,
    sourceY: sourceY + (intoHub ? 0 : spread),
    targetY: targetY + (intoHub ? spread : 0),
  });
  return (
    <>
      <BaseEdge
        path={path}
        interactionWidth={0}
        style={{
          stroke: STROKE[state],
          strokeWidth: 1.75,
          strokeDasharray: state === "passed" ? undefined : "5 4",
        }}
      />
      {(look.label || look.test) && (
        <EdgeLabelRenderer>
          <span className="absolute" style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}>
            <EdgeBadge look={look} />
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
