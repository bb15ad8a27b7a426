import type { ReactNode } from "react";
import type { State } from "@/core/api/types";
import type { BatchResult } from "@/core/change/batch";
import { msg, type Text, type Worded } from "@/core/language/text";
import type { ClusterResult } from "@/core/plan/preview";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { Spinner } from "../ui/empty-state";
import { Notice } from "../ui/notice";
import { Prose } from "../ui/prose";

const OUTCOMES: Record<BatchResult["outcome"], [State | undefined, Text]> = {
  // A write to the control plane is no evidence that anything works, so it is not green.
  written: [undefined, msg("Written")],
  done: ["passed", msg("Done")],
  unchanged: ["waiting", msg("Unchanged")],
  pending: ["unknown", msg("Pending")],
  skipped: ["warning", msg("Skipped")],
  failed: ["failed", msg("Failed")],
};

export function ResultRows({ children }: { children: ReactNode }) {
  const t = useT();
  return (
    <ul aria-label={t("Results")} className="divide-y divide-line rounded-xl border border-line">
      {children}
    </ul>
  );
}

/** Without an outcome it is still under way. `children` say what it is the result of. */
export function ResultRow({
  outcome,
  detail,
  children,
}: Partial<Pick<Worded<BatchResult>, "outcome" | "detail">> & { children: ReactNode }) {
  const t = useT();
  return (
    <li className="grid grid-cols-[7rem_1fr] items-baseline gap-x-2 px-3.5 py-2.5 wrap-anywhere sm:grid-cols-[7rem_11rem_1fr]">
      <span className="flex h-5.5 items-center self-start">
        {outcome ? <Badge state={OUTCOMES[outcome][0]}>{t.of(OUTCOMES[outcome][1])}</Badge> : <Spinner />}
      </span>
      {children}
      <span className="text-[13px] max-sm:col-span-2">{detail}</span>
    </li>
  );
}

export function EngineWarning({ warning }: { warning?: string }) {
  const t = useT();
  return (
    warning && (
      <Notice state="warning" title={t("Note:")}>
        <Prose text={warning} />
      </Notice>
    )
  );
}

export const ResultsView = ({ results, warning }: { results: Worded<ClusterResult>[]; warning?: string }) => (
  <>
    <EngineWarning warning={warning} />
    <ResultRows>
      {results.map(({ cluster, outcome, detail }) => (
        <ResultRow key={cluster} outcome={outcome} detail={detail}>
          <span className="font-semibold">{cluster}</span>
        </ResultRow>
      ))}
    </ResultRows>
  </>
);
