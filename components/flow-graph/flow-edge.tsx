import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from "@xyflow/react";
import clsx from "clsx";
import { useT } from "../language/use-t";
import { Sign } from "../ui/sign";
import { FILL, STROKE, TEXT } from "../ui/tone";
import type { EdgeLook } from "./edge-label";

/** `spread` moves the end at the control plane up or down, so that edges do not meet in one point. */
export type FlowEdgeType = Edge<{ look: EdgeLook; spread: number; intoHub: boolean }>;

export function EdgeBadge({ look: { state, label, by } }: { look: EdgeLook }) {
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
        {state === "failed" && <Sign state={state} className="size-3" />}
        {t.of(label)}
      </span>
      {by && <span className="block text-[10px]/3 font-medium">{by}</span>}
    </span>
  );
}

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
  const { state, label } = look;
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
      {label && (
        <EdgeLabelRenderer>
          <span className="absolute" style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}>
            <EdgeBadge look={look} />
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
