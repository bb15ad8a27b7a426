import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { count, ratio } from "@/core/language/words";
import type { State } from "@/core/report/types";
import { useT } from "../language/use-t";
import { Dots } from "../ui/dots";
import { Sign } from "../ui/sign";
import type { Item } from "./layout";

export type FlowNodeType = Node<{ item: Item; chosen: boolean; onChoose(): void }>;

const BOX =
  "pointer-events-auto flex size-full flex-col justify-center gap-0.5 rounded-xl border bg-card px-3 text-left";
const BORDERS: Record<State, string> = {
  passed: "border-edge",
  failed: "border-bad",
  warning: "border-warn",
  waiting: "border-edge",
  unknown: "border-dashed border-muted",
};

const Title = ({ name, state }: { name: string; state: State }) => (
  <span className="flex items-center justify-between gap-2 font-semibold">
    <span className="truncate" title={name}>
      {name}
    </span>
    <Sign state={state} />
  </span>
);
const Line = ({ text }: { text: string }) => (
  <span className="truncate text-xs text-muted" title={text}>
    {text}
  </span>
);
const Figure = ({ children }: { children: ReactNode }) => (
  <span className="flex items-center gap-1.5 whitespace-nowrap tabular-nums">{children}</span>
);

function Body({ item, chosen, onChoose }: FlowNodeType["data"]) {
  const t = useT();
  switch (item.role) {
    case "provider": {
      const { cluster, state, mode, workload, ready, total } = item.view;
      return (
        <fieldset aria-label={t`Provider ${cluster}`} className={clsx(BOX, "min-w-0", BORDERS[state])}>
          <Title name={cluster} state={state} />
          <Line text={[mode, workload].filter(Boolean).join(" · ")} />
          <Figure>
            <Dots filled={ready} total={total} />
            {ready === null ? t`Unknown` : total ? t`${ratio(ready, total)} ready` : t`No endpoints`}
          </Figure>
        </fieldset>
      );
    }
    case "consumer": {
      const { cluster, state, dnsName, usable, expected } = item.view;
      const figure = usable !== null ? t(ratio(usable, expected)) : state === "passed" ? t`Alias` : t`Unknown`;
      return (
        <button
          type="button"
          aria-label={t`Consumer ${cluster}: ${figure}`}
          aria-pressed={chosen}
          onClick={onChoose}
          className={clsx(
            BOX,
            BORDERS[state],
            "hover:bg-page",
            chosen && ["ring-3", state === "failed" ? "ring-bad/25" : "ring-link/30"],
          )}
        >
          <Title name={cluster} state={state} />
          <Line text={dnsName} />
          <Figure>
            <Dots filled={usable} total={expected} />
            {figure}
          </Figure>
        </button>
      );
    }
    case "hub":
      return (
        <div className={clsx(BOX, BORDERS[item.view.state])}>
          <Title name={item.view.title} state={item.view.state} />
          {item.view.lines.map((line) => (
            <Line key={line} text={line} />
          ))}
        </div>
      );
    case "folded":
      return (
        <button type="button" onClick={onChoose} className={clsx(BOX, "border-edge hover:bg-page")}>
          <Title name={t(count(item.hidden, "more cluster"))} state={item.troubled > 0 ? "warning" : "passed"} />
          <Line text={t`${item.troubled > 0 ? t`${item.troubled} need attention` : t`All are well`}. Show them`} />
        </button>
      );
    case "absent":
      return <div className={clsx(BOX, "items-center border-dashed border-edge text-muted")}>{t(item.text)}</div>;
  }
}

export function FlowNode({ data }: NodeProps<FlowNodeType>) {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <Body {...data} />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}
