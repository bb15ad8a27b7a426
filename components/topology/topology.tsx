import { Position, ReactFlow } from "@xyflow/react";
import { useLayoutEffect, useRef, useState } from "react";
import type { ServiceReport } from "@/core/report/types";
import { useUrlState } from "../data/use-url-state";
import { Card } from "../ui/card";
import { edgeLook } from "./edge-label";
import { FlowEdge, type FlowEdgeType } from "./flow-edge";
import { FlowNode, type FlowNodeType } from "./flow-node";
import { HUB_HEIGHT, layOut, MIN_WIDTH, type Placed } from "./layout";

const NODE_TYPES = { flow: FlowNode };
const EDGE_TYPES = { flow: FlowEdge };
const HEADINGS = ["Providers", "Control plane", "Consumers"];

function useWidth() {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  useLayoutEffect(() => {
    const measure = () => setWidth(Math.max(MIN_WIDTH, frame.current?.clientWidth ?? 0));
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { frame, width };
}

function edgesOf(column: Placed[], hub: string, intoHub: boolean, syncing: boolean): FlowEdgeType[] {
  const step = Math.min(20, (HUB_HEIGHT - 30) / column.length);
  return column.map(({ id, item }, row) => ({
    id,
    type: "flow",
    source: intoHub ? id : hub,
    target: intoHub ? hub : id,
    data: { look: edgeLook(item, syncing), intoHub, spread: (row - (column.length - 1) / 2) * step },
  }));
}

export function Topology({
  service,
  chosen,
  onChoose,
}: {
  service: ServiceReport;
  chosen?: string;
  onChoose(cluster: string): void;
}) {
  const { frame, width } = useWidth();
  const [expanded, setExpanded] = useUrlState("expand");
  const { columns, xs, height } = layOut(service, width ?? MIN_WIDTH, chosen, Boolean(expanded));
  const [providers = [], [hub] = [], consumers = []] = columns;
  const nodes = columns.flat().map(
    ({ id, item, x, y, ...size }): FlowNodeType => ({
      id,
      type: "flow",
      position: { x, y },
      ...size,
      // Sizes and handles are given, so that edges are drawn at once and never wait to be measured.
      measured: size,
      handles: [
        { type: "target", position: Position.Left, x: 0, y: size.height / 2, width: 0, height: 0 },
        { type: "source", position: Position.Right, x: size.width, y: size.height / 2, width: 0, height: 0 },
      ],
      data: {
        item,
        chosen: item.role === "consumer" && item.view.cluster === chosen,
        onChoose: () => (item.role === "consumer" ? onChoose(item.view.cluster) : setExpanded("1")),
      },
    }),
  );
  return (
    <Card aria-label="Topology">
      <div ref={frame} className="overflow-x-auto">
        <div className="relative" style={{ width, height }}>
          {width && hub && (
            <>
              {HEADINGS.map((heading, column) => (
                <span
                  key={heading}
                  className="absolute top-4 text-[11px] font-semibold tracking-wider text-muted uppercase"
                  style={{ left: xs[column] }}
                >
                  {heading}
                </span>
              ))}
              <ReactFlow
                nodes={nodes}
                edges={[
                  ...edgesOf(providers, hub.id, true, service.syncing),
                  ...edgesOf(consumers, hub.id, false, service.syncing),
                ]}
                nodeTypes={NODE_TYPES}
                edgeTypes={EDGE_TYPES}
                nodesDraggable={false}
                nodesConnectable={false}
                nodesFocusable={false}
                edgesFocusable={false}
                elementsSelectable={false}
                panOnDrag={false}
                zoomOnScroll={false}
                zoomOnPinch={false}
                zoomOnDoubleClick={false}
                preventScrolling={false}
                panActivationKeyCode={null}
                zoomActivationKeyCode={null}
                deleteKeyCode={null}
              />
              {expanded && (
                <button
                  type="button"
                  onClick={() => setExpanded("")}
                  className="absolute bottom-2 left-5 text-xs text-link hover:underline"
                >
                  Fold the healthy clusters
                </button>
              )}
            </>
          )}
        </div>
      </div>
    </Card>
  );
}
