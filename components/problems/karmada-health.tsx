import clsx from "clsx";
import { useState } from "react";
import type { KarmadaPart } from "@/core/api/types";
import { msg, type Text, type Worded } from "@/core/language/text";
import { PART_NAMES, STATE_OF_STATUS, statusWord, worstStatus } from "@/core/problems/part-words";
import { groupBy } from "@/core/util/collections";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";
import { CodeBlock } from "../ui/code-block";
import { Dialog } from "../ui/dialog";
import { Sign } from "../ui/sign";
import { FILL, TEXT } from "../ui/tone";
import { Since } from "./since";
import { useProblemTotals } from "./use-problems";

const SHORT_NAMES: Record<KarmadaPart["part"], Text> = {
  apiserver: msg("API"),
  "aggregated-apiserver": msg("Aggregated API"),
  "controller-manager": msg("Controllers"),
  scheduler: msg("Scheduler"),
  agent: msg("Agents"),
  "feature-gate": msg("Feature gate"),
};

function PartRow({ part }: { part: Worded<KarmadaPart> }) {
  const t = useT();
  const state = STATE_OF_STATUS[part.status];
  return (
    <li className="flex gap-2.5 py-2.5 wrap-anywhere">
      <Sign state={state} silent className="mt-0.75" />
      <div className="flex min-w-0 grow flex-col gap-1">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-semibold">{t.of(PART_NAMES[part.part](part.cluster))}</span>
          <span className={TEXT[state]}>{t.of(statusWord(part))}</span>
          <span className="text-[13px] text-muted">
            <Since time={part.since} />
          </span>
        </p>
        <p className="text-[13px] text-muted">{part.evidence}</p>
        {part.command && part.status !== "up" && <CodeBlock code={part.command} />}
      </div>
    </li>
  );
}

/** A pill for each part of Karmada. Each opens the evidence for all. */
export function KarmadaHealth({ initial = [] }: { initial?: Worded<KarmadaPart>[] }) {
  const t = useT();
  const parts = useProblemTotals().data?.karmada ?? initial;
  const [open, setOpen] = useState(false);
  if (parts.length === 0) return null;
  return (
    <section aria-label={t("Karmada's health")} className="flex flex-wrap items-center gap-1.5 text-xs">
      <span className="mr-0.5 text-muted">Karmada</span>
      {[...groupBy(parts, ({ part }) => part)].map(([part, group]) => {
        const status = worstStatus(group);
        const state = STATE_OF_STATUS[status];
        const up = group.filter((each) => each.status === "up").length;
        const isCounted = part === "agent" && group.some((each) => each.status !== "unknown");
        return (
          <button
            key={part}
            type="button"
            title={group.find((each) => each.status === status)?.evidence}
            onClick={() => setOpen(true)}
            className={clsx(
              "inline-flex h-6 items-center gap-1 rounded-full border px-2.5 font-medium whitespace-nowrap hover:border-edge",
              state === "failed" ? [FILL.failed, TEXT.failed, "border-bad/25"] : "border-line bg-card",
              state === "unknown" && "text-muted",
            )}
          >
            <Sign state={state} silent className="size-3" />
            {isCounted ? t("Agents {up} of {total}", { up, total: group.length }) : t.of(SHORT_NAMES[part])}
            <span className="sr-only">: {t.of(statusWord({ part, status }))}</span>
          </button>
        );
      })}
      {open && (
        <Dialog
          title={t("Karmada's health")}
          description={t("Each part, with what shows that it is up or down.")}
          footer={<Button onClick={() => setOpen(false)}>{t("Close")}</Button>}
          onClose={() => setOpen(false)}
        >
          <ul className="divide-y divide-line text-sm">
            {parts.map((part) => (
              <PartRow key={`${part.part} ${part.cluster}`} part={part} />
            ))}
          </ul>
        </Dialog>
      )}
    </section>
  );
}
