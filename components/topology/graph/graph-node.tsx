import clsx from "clsx";
import { Layers } from "lucide-react";
import type { TopologyNode } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isRegionId } from "@/core/topology/folding";
import { useT } from "../../language/use-t";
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

const CAUSE_LOOKS: Record<string, string> = {
  failed: "border-bad bg-bad-soft ring-4 ring-bad/20",
  warning: "border-warn bg-warn-soft ring-4 ring-warn/15",
};

/** Only a cause is filled. A cluster that suffers stays plain, and has colour in its words alone. */
export function GraphNode({ node, box, selected, onSelect, onLight }: Props) {
  const t = useT();
  const { id, title, clusters, cause, faults, status, provides, calls } = node;
  const [fault] = faults;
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
        "pointer-events-auto absolute flex flex-col justify-center rounded-xl border px-3 text-left text-[12.5px] leading-[18px]",
        cause ? CAUSE_LOOKS[cause] : "border-edge bg-card hover:border-muted",
        folded ? "shadow-[5px_5px_0_-1px_var(--color-card),5px_5px_0_0_var(--color-edge)]" : "shadow-xs",
        selected && "outline-2 outline-offset-2 outline-link",
      )}
    >
      <span className="flex w-full items-center gap-1.5 text-[15px] leading-5.5 font-semibold">
        {folded && <Layers aria-hidden className="size-3.5 shrink-0 text-muted" />}
        <span className="truncate" title={title}>
          {title}
        </span>{" "}
        <CauseTag state={cause} className="ml-auto" />
      </span>{" "}
      {fault && <RemarkLine remark={fault} more={faults.length - 1} brief />} <RemarkLine remark={status} brief />{" "}
      <span className="w-full truncate text-muted">
        {folded
          ? t("{count, plural, one {# cluster} other {# clusters}} · provides {provides} · calls {calls}", {
              count: clusters.length,
              provides,
              calls,
            })
          : t("Provides {provides} · calls {calls}", { provides, calls })}
      </span>
    </button>
  );
}
