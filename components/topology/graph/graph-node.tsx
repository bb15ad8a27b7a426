import clsx from "clsx";
import { Layers } from "lucide-react";
import type { TopologyNode } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isRegionId } from "@/core/topology/folding";
import { stateOfNode } from "@/core/topology/states";
import { DrainedBadge } from "../../drain/drained-badge";
import { useT } from "../../language/use-t";
import { Sign } from "../../ui/sign";
import { CauseTag } from "../cause-tag";
import { RemarkLine } from "../remark-line";
import { type Box, placed } from "./geometry";

interface Props {
  node: Worded<TopologyNode>;
  box: Box;
  selected: boolean;
  onSelect(): void;
  onLight(lit: boolean): void;
}

const CAUSE_LOOKS: Record<string, { border: string; fill: string }> = {
  failed: { border: "border-bad ring-3 ring-bad/15", fill: "bg-bad-soft" },
  warning: { border: "border-warn ring-3 ring-warn/15", fill: "bg-warn-soft" },
};

/** A shared cause has a coloured border, and is filled if the cluster itself is out. One that only suffers stays plain. */
export function GraphNode({ node, box, selected, onSelect, onLight }: Props) {
  const t = useT();
  const { id, title, clusters, cause, faults, status, provides, calls } = node;
  const [fault] = faults;
  const look = cause && node.causeIsShared && CAUSE_LOOKS[cause];
  const worst = stateOfNode(node);
  const folded = isRegionId(id);
  return (
    <button
      type="button"
      data-node={id}
      aria-pressed={selected}
      onClick={onSelect}
      onPointerEnter={() => onLight(true)}
      onPointerLeave={() => onLight(false)}
      onFocus={({ target }) => onLight(target.matches(":focus-visible"))}
      onBlur={() => onLight(false)}
      style={placed(box)}
      className={clsx(
        "pointer-events-auto absolute flex flex-col flex-wrap justify-center gap-x-8 overflow-hidden rounded-xl border px-3 text-left text-[12.5px] leading-[18px]",
        look ? look.border : "border-edge hover:border-muted",
        look && node.out ? look.fill : "bg-card",
        folded ? "shadow-[5px_5px_0_-1px_var(--color-card),5px_5px_0_0_var(--color-edge)]" : "shadow-xs",
        selected && "outline-2 outline-offset-2 outline-link",
      )}
    >
      <span className="flex w-full items-center gap-1.5 text-[15px] leading-5.5 font-semibold">
        {folded && <Layers aria-hidden className="size-3.5 shrink-0 text-muted" />}
        <span className="truncate" title={title}>
          {title}
        </span>{" "}
        {folded && (
          <span className="shrink-0 text-xs font-normal text-muted">
            {t("{count, plural, one {# cluster} other {# clusters}}", { count: clusters.length })}
          </span>
        )}{" "}
        {cause ? (
          <CauseTag node={node} className="ml-auto" />
        ) : (
          <span className="ml-auto flex">
            <DrainedBadge cluster={id} />
          </span>
        )}
      </span>{" "}
      {fault && <RemarkLine remark={fault} more={faults.length - 1} lines={2} />}{" "}
      <RemarkLine remark={status} lines={1} />{" "}
      {/* Below a fault of two lines there is no room, and this wraps out of sight. */}
      <span className="w-full truncate text-muted">
        {t("Provides {provides} · calls {calls}", { provides, calls })}
      </span>
      {/* From afar, only a name in large letters can be read. */}
      <span
        aria-hidden
        className="absolute inset-0 hidden items-center gap-2 bg-inherit px-3 text-[27px] leading-8 font-semibold group-data-far:flex"
      >
        {worst !== "passed" && worst !== "waiting" && <Sign state={worst} silent className="size-7" />}
        <span className="line-clamp-2 wrap-anywhere before:content-[attr(data-title)]" data-title={title} />
      </span>
    </button>
  );
}
