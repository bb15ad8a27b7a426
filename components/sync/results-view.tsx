import type { State } from "@/core/api/types";
import { msg, type Text, type Worded } from "@/core/language/text";
import type { ClusterResult } from "@/core/plan/preview";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { Notice } from "../ui/notice";
import { Prose } from "../ui/prose";

const OUTCOMES: Record<Worded<ClusterResult>["outcome"], [State, Text]> = {
  done: ["passed", msg("Done")],
  unchanged: ["waiting", msg("Unchanged")],
  pending: ["unknown", msg("Pending")],
  skipped: ["warning", msg("Skipped")],
  failed: ["failed", msg("Failed")],
};

export function ResultsView({ results, warning }: { results: Worded<ClusterResult>[]; warning?: string }) {
  const t = useT();
  return (
    <>
      {warning && (
        <Notice state="warning" title={t("Note:")}>
          <Prose text={warning} />
        </Notice>
      )}
      <ul aria-label={t("Results")} className="divide-y divide-line rounded-xl border border-line">
        {results.map(({ cluster, outcome, detail }) => (
          <li key={cluster} className="grid grid-cols-[7rem_9rem_1fr] items-baseline gap-2 px-3.5 py-2.5 wrap-anywhere">
            <span className="self-start">
              <Badge state={OUTCOMES[outcome][0]}>{t.of(OUTCOMES[outcome][1])}</Badge>
            </span>
            <span className="font-semibold">{cluster}</span>
            <span className="text-[13px]">{detail}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
