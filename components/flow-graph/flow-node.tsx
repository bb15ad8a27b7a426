import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import type { ProviderView, State } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { LastRead } from "../ui/as-of";
import { Dots } from "../ui/dots";
import { Sign } from "../ui/sign";
import type { Item } from "./layout";

export type FlowNodeType = Node<{ item: Item; chosen: boolean; onChoose(): void }>;

const BOX =
  "pointer-events-auto relative flex size-full flex-col justify-center gap-0.5 rounded-xl border px-3 text-left";

/** Only the node where the cause lies is filled and framed in colour. A node that is merely affected shows an icon and counts. */
function frameOf({ state, atFault }: { state: State; atFault: boolean }): string {
  if (atFault) return state === "failed" ? "border-2 border-bad bg-bad-soft" : "border-2 border-warn bg-warn-soft";
  return state === "unknown" ? "border-dashed border-muted bg-card" : "border-edge bg-card";
}

function Title({ name, state, atFault }: { name: string; state: State; atFault?: boolean }) {
  const t = useT();
  return (
    <span className="flex items-center justify-between gap-2 font-semibold">
      {atFault && (
        <span
          className={clsx(
            "absolute -top-2.5 left-2.5 rounded-full px-2 text-[11px]/4.5 text-card",
            state === "failed" ? "bg-bad" : "bg-warn",
          )}
        >
          {t("Cause")}
        </span>
      )}
      <span className="truncate" title={name}>
        {name}
      </span>
      <Sign state={state} />
    </span>
  );
}
const Line = ({ text, wraps }: { text: string; wraps?: boolean }) => (
  <span className={clsx("text-xs text-muted", wraps ? "line-clamp-2" : "truncate")} title={text}>
    {text}
  </span>
);
const Figure = ({ children }: { children: ReactNode }) => (
  <span className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5 text-[13px]/4.5 tabular-nums">{children}</span>
);

function providerDots({ ready, total, verified, hasService }: Worded<ProviderView>) {
  if (hasService === false) return {};
  return verified ? { live: ready, missing: (total ?? 0) - (ready ?? 0) } : { unverified: ready };
}

export function NodeBody({ item, chosen, onChoose }: FlowNodeType["data"]) {
  const t = useT();
  switch (item.role) {
    case "provider": {
      const { cluster, state, atFault, mode, workload, tally, unread } = item.view;
      return (
        <fieldset
          aria-label={t("Provider {cluster}", { cluster })}
          className={clsx(BOX, "min-w-0", frameOf(item.view))}
        >
          <Title name={cluster} state={state} atFault={atFault} />
          {unread ? (
            <LastRead unread={unread} beside={tally} />
          ) : (
            <Line text={[mode, workload].filter(Boolean).join(" · ")} />
          )}
          <Figure>
            <Dots counts={providerDots(item.view)} />
            {tally}
          </Figure>
        </fieldset>
      );
    }
    case "consumer": {
      const { cluster, state, atFault, dnsName, tally, unread } = item.view;
      return (
        <button
          type="button"
          aria-label={t("Consumer {cluster}: {tally}", { cluster, tally })}
          aria-pressed={chosen}
          onClick={onChoose}
          className={clsx(BOX, frameOf(item.view), "hover:brightness-[.98]", chosen && "ring-3 ring-link/30")}
        >
          <Title name={cluster} state={state} atFault={atFault} />
          {unread ? <LastRead unread={unread} beside={tally} /> : <Line text={dnsName} />}
          <Figure>
            <Dots counts={item.view} />
            <span className={clsx(state === "failed" && "font-medium text-bad")}>{tally}</span>
          </Figure>
        </button>
      );
    }
    case "hub": {
      const { title, state, atFault, lines, unread } = item.view;
      return (
        <div className={clsx(BOX, frameOf(item.view))}>
          <Title name={title} state={state} atFault={atFault} />
          {unread ? (
            <LastRead unread={unread} />
          ) : (
            lines.map((line) => <Line key={line} text={line} wraps={lines.length <= 3 && line === lines.at(-1)} />)
          )}
        </div>
      );
    }
    case "folded":
      return (
        <button type="button" onClick={onChoose} className={clsx(BOX, "border-edge bg-card hover:bg-page")}>
          <Title
            name={t("{count, plural, one {# more cluster} other {# more clusters}}", { count: item.hidden })}
            state={item.troubled > 0 ? "warning" : "passed"}
          />
          <Line
            text={
              item.troubled > 0
                ? t("{count, plural, one {# needs} other {# need}} attention. Show them", { count: item.troubled })
                : t("All are well. Show them")
            }
          />
        </button>
      );
    case "absent":
      return (
        <div className={clsx(BOX, "items-center border-dashed border-edge bg-card text-muted")}>{t.of(item.text)}</div>
      );
  }
}

export function FlowNode({ data }: NodeProps<FlowNodeType>) {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className="invisible" />
      <NodeBody {...data} />
      <Handle type="source" position={Position.Right} isConnectable={false} className="invisible" />
    </>
  );
}
