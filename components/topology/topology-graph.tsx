import { type Edge, Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import type { FeedPage, State } from "@/core/api/types";
import { Canvas, ColumnHeading, fixedSize, useWidth } from "../flow-graph/canvas";
import { useT } from "../language/use-t";
import { Card } from "../ui/card";
import { Sign, STATE_WORDS } from "../ui/sign";
import { STROKE } from "../ui/tone";
import { troubledFirst } from "../ui/troubled-first";

const [HEIGHT, TOP, MARGIN] = [36, 48, 18];
/** Past this many lines nothing can be told apart, so those with problems are drawn first. */
const EDGE_BUDGET = 80;

type ClusterNodeType = Node<{ name: string; role: string; state: State; chosen: boolean; onChoose(): void }>;

function ClusterNode({ data: { name, role, state, chosen, onChoose } }: NodeProps<ClusterNodeType>) {
  const t = useT();
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <button
        type="button"
        title={name}
        aria-label={
          role === "provider"
            ? t("{cluster} as provider, {state}", { cluster: name, state: STATE_WORDS[state] })
            : t("{cluster} as consumer, {state}", { cluster: name, state: STATE_WORDS[state] })
        }
        aria-pressed={chosen}
        onClick={onChoose}
        className={clsx(
          "pointer-events-auto flex size-full items-center justify-between gap-2 rounded-lg border bg-card px-3 font-semibold hover:bg-page",
          state === "failed" ? "border-bad" : "border-edge",
          chosen && "ring-3 ring-link/30",
        )}
      >
        <span className="truncate">{name}</span>
        <Sign state={state} silent />
      </button>
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}

const NODE_TYPES = { cluster: ClusterNode };

export function TopologyGraph({
  page: { feeds: shown, total, providers, consumers },
  chosen,
  onChoose,
}: {
  page: FeedPage;
  chosen: string;
  onChoose(cluster: string): void;
}) {
  const t = useT();
  const { frame, width = 0 } = useWidth(300);
  const nodeWidth = Math.min(170, Math.round(width * 0.3));
  const states = { provider: providers, consumer: consumers };
  const rows = Math.max(Object.keys(providers).length, Object.keys(consumers).length);
  const pitch = HEIGHT + (rows > 8 ? 8 : 44);
  const stateOf = (role: "provider" | "consumer", name: string) => states[role][name] ?? "passed";
  const columns = (["provider", "consumer"] as const).map((role) =>
    troubledFirst(Object.keys(states[role]).sort(), (name) => stateOf(role, name) !== "passed").map(
      (name, row): ClusterNodeType => ({
        ...fixedSize(nodeWidth, HEIGHT),
        id: `${role} ${name}`,
        type: "cluster",
        position: { x: role === "provider" ? MARGIN : width - MARGIN - nodeWidth, y: TOP + row * pitch },
        data: {
          name,
          role,
          state: stateOf(role, name),
          chosen: name === chosen,
          onChoose: () => onChoose(name === chosen ? "" : name),
        },
      }),
    ),
  );
  const edges = shown
    .slice(0, EDGE_BUDGET)
    .reverse()
    .map((feed): Edge => {
      const { state } = feed;
      return {
        id: `${feed.provider} ${feed.consumer}`,
        source: `provider ${feed.provider}`,
        target: `consumer ${feed.consumer}`,
        interactionWidth: 0,
        style: {
          stroke: STROKE[state],
          strokeWidth: Math.min(4, 1 + Math.log2(feed.serviceCount) / 2),
          strokeDasharray: state === "passed" ? undefined : "5 4",
          opacity: state === "passed" && shown.length > 12 ? 0.35 : 1,
        },
      };
    });
  return (
    <Card aria-label={t("Fleet topology")}>
      <div ref={frame} className="relative" style={{ height: TOP + (rows - 1) * pitch + HEIGHT + 30 }}>
        {width > 0 && (
          <>
            <ColumnHeading left={MARGIN}>{t("Providers")}</ColumnHeading>
            <ColumnHeading left={width - MARGIN - nodeWidth}>{t("Consumers")}</ColumnHeading>
            <Canvas nodes={columns.flat()} edges={edges} nodeTypes={NODE_TYPES} />
          </>
        )}
      </div>
      {total > EDGE_BUDGET && (
        <p className="border-t border-line px-4 py-2 text-[13px] text-muted">
          {t("{drawn} of {total} feeds are drawn, those with problems first. Choose a cluster to see its own.", {
            drawn: EDGE_BUDGET,
            total,
          })}
        </p>
      )}
    </Card>
  );
}
