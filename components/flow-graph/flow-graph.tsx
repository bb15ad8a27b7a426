import { useLayoutEffect } from "react";
import type { ServiceReport } from "@/core/api/types";
import { msg, type Worded } from "@/core/language/text";
import { lookOf } from "@/core/mechanisms/looks";
import { useUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { Canvas, ColumnHeading, fixedSize, useWidth } from "./canvas";
import { edgeLook } from "./edge-label";
import { FlowEdge, type FlowEdgeType } from "./flow-edge";
import { FlowNode, type FlowNodeType } from "./flow-node";
import { HUB_HEIGHT, layOut, MIN_WIDTH, type Placed } from "./layout";

const NODE_TYPES = { flow: FlowNode };
const EDGE_TYPES = { flow: FlowEdge };
const HEADINGS = [msg("Providers"), msg("Control plane"), msg("Consumers")];

const BALANCED = [msg("Clients"), msg("Load balancer"), msg("Providers")];

function edgesOf(column: Placed[], hub: string, intoHub: boolean, service: Worded<ServiceReport>): FlowEdgeType[] {
  const step = Math.min(20, (HUB_HEIGHT - 30) / column.length);
  return column.map(({ id, item }, row) => ({
    id,
    type: "flow",
    source: intoHub ? id : hub,
    target: intoHub ? hub : id,
    data: { look: edgeLook(item, service), intoHub, spread: (row - (column.length - 1) / 2) * step },
  }));
}

export function FlowGraph({
  service,
  chosen,
  onChoose,
}: {
  service: Worded<ServiceReport>;
  chosen?: string;
  onChoose?(cluster: string): void;
}) {
  const t = useT();
  const { frame, width } = useWidth(MIN_WIDTH);
  // Where the graph is wider than the screen, the consumers are what the user came for.
  useLayoutEffect(() => {
    if (width) frame.current?.scrollTo({ left: width });
  }, [frame, width]);
  const [expanded, setExpanded] = useUrlState("expand");
  const { columns, xs, height } = layOut(service, width ?? MIN_WIDTH, chosen, Boolean(expanded));
  const [left = [], [hub] = [], right = []] = columns;
  const nodes = columns.flat().map(
    ({ id, item, x, y, ...size }): FlowNodeType => ({
      id,
      type: "flow",
      position: { x, y },
      ...fixedSize(size.width, size.height),
      data: {
        item,
        chosen: item.role === "consumer" && item.view.cluster === chosen,
        onChoose: () => (item.role === "consumer" ? onChoose?.(item.view.cluster) : setExpanded("1")),
      },
    }),
  );
  return (
    <Card aria-label={t("Topology")}>
      <div ref={frame} className="overflow-x-auto">
        <div className="relative" style={{ width, height }}>
          {width && hub && (
            <>
              {(lookOf(service).balancesConnections ? BALANCED : HEADINGS).map((heading, column) => (
                <ColumnHeading key={String(heading)} left={xs[column]}>
                  {t.of(heading)}
                </ColumnHeading>
              ))}
              <Canvas
                nodes={nodes}
                edges={[...edgesOf(left, hub.id, true, service), ...edgesOf(right, hub.id, false, service)]}
                nodeTypes={NODE_TYPES}
                edgeTypes={EDGE_TYPES}
              />
              {expanded && (
                <button
                  type="button"
                  onClick={() => setExpanded("")}
                  className="absolute bottom-2 left-5 text-xs text-link hover:underline"
                >
                  {t("Fold the healthy clusters")}
                </button>
              )}
            </>
          )}
        </div>
      </div>
    </Card>
  );
}
