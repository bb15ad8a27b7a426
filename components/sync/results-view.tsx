import type { ClusterResult } from "@/core/plan/preview";
import type { State } from "@/core/report/types";
import { Badge } from "../ui/badge";
import { Notice } from "../ui/notice";
import { Prose } from "../ui/prose";

const OUTCOMES: Record<ClusterResult["outcome"], [State, string]> = {
  done: ["passed", "Done"],
  unchanged: ["waiting", "Unchanged"],
  pending: ["unknown", "Pending"],
  skipped: ["warning", "Skipped"],
  failed: ["failed", "Failed"],
};

export function ResultsView({ results, warning }: { results: ClusterResult[]; warning?: string }) {
  return (
    <>
      {warning && (
        <Notice state="warning" title="Note:">
          <Prose text={warning} />
        </Notice>
      )}
      <ul aria-label="Results" className="divide-y divide-line rounded-xl border border-line">
        {results.map(({ cluster, outcome, detail }) => (
          <li key={cluster} className="grid grid-cols-[7rem_9rem_1fr] items-baseline gap-2 px-3.5 py-2.5 wrap-anywhere">
            <span className="self-start">
              <Badge state={OUTCOMES[outcome][0]}>{OUTCOMES[outcome][1]}</Badge>
            </span>
            <span className="font-semibold">{cluster}</span>
            <span className="text-[13px]">{detail}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
