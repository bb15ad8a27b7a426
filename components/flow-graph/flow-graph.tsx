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
import { FlowStack } from "./flow-stack";
import { HUB_HEIGHT, type Item, layOut, MIN_WIDTH, type Placed } from "./layout";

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
  const { frame, width } = useWidth(0);
  const [expanded, setExpanded] = useUrlState("expand");
  const { columns, xs, height } = layOut(service, width ?? MIN_WIDTH, chosen, Boolean(expanded));
  const [left = [], [hub] = [], right = []] = columns;
  const headings = (lookOf(service).balancesConnections ? BALANCED : HEADINGS).map((heading) => t.of(heading));
  const dataOf = (item: Item): FlowNodeType["data"] => ({
    item,
    chosen: item.role === "consumer" && item.view.cluster === chosen,
    onChoose: () => (item.role === "consumer" ? onChoose?.(item.view.cluster) : setExpanded("1")),
  });
  const nodes = columns.flat().map(
    ({ id, item, x, y, ...size }): FlowNodeType => ({
      id,
      type: "flow",
      position: { x, y },
      ...fixedSize(size.width, size.height),
      data: dataOf(item),
    }),
  );
  return (
    <Card aria-label={t("Topology")}>
      <div ref={frame}>
        {width !== undefined && width < MIN_WIDTH ? (
          <FlowStack
            layers={columns.map((column, index) => ({
              heading: headings[index] ?? "",
              nodes: column.map(({ id, item }) => ({ id, data: dataOf(item), edge: edgeLook(item, service) })),
            }))}
          />
        ) : (
          <div className="relative overflow-hidden" style={{ height }}>
            {width && hub && (
              <>
                {headings.map((heading, column) => (
                  <ColumnHeading key={heading} left={xs[column]}>
                    {heading}
                  </ColumnHeading>
                ))}
                <Canvas
                  nodes={nodes}
                  edges={[...edgesOf(left, hub.id, true, service), ...edgesOf(right, hub.id, false, service)]}
                  nodeTypes={NODE_TYPES}
                  edgeTypes={EDGE_TYPES}
                />
              </>
            )}
          </div>
        )}
      </div>
      {expanded && (
        <button
          type="button"
          onClick={() => setExpanded("")}
          className="mx-5 mb-2 min-h-6 text-xs text-link hover:underline"
        >
          {t("Fold the healthy clusters")}
        </button>
      )}
    </Card>
  );
}
