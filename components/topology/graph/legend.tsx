import type { State } from "@/core/api/types";
import { msg, type Text } from "@/core/language/text";
import { noCounts } from "@/core/topology/totals";
import { useT } from "../../language/use-t";
import { CauseTag } from "../cause-tag";
import { ArrowLine } from "./arrow-line";
import type { Curve } from "./curves";

const SAMPLE = [0, 10, 20, 30].map((x) => ({ x, y: 6 })) as Curve;

const LINES: { state: State; live: number; words: Text }[] = [
  { state: "passed", live: 2, words: msg("All live") },
  { state: "failed", live: 1, words: msg("Some lost") },
  { state: "failed", live: 0, words: msg("None live") },
  { state: "warning", live: 2, words: msg("Warning") },
  { state: "unknown", live: 0, words: msg("Not known") },
];

export function Legend({ note }: { note?: string }) {
  const t = useT();
  return (
    <section
      aria-label={t("Legend")}
      className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t border-line px-4 py-2 text-xs text-muted"
    >
      {LINES.map(({ state, live, words }) => (
        <span key={`${state} ${live}`} className="flex items-center gap-1.5">
          <svg aria-hidden width={42} height={12}>
            <ArrowLine arrow={{ ...noCounts(), state, live, usable: live, expected: 2 }} curve={SAMPLE} width={2} />
          </svg>
          {t.of(words)}
        </span>
      ))}
      <span className="flex items-center gap-1.5">
        <CauseTag node={{ cause: "failed", causeIsShared: true }} /> {t("The cluster's fault")}
      </span>
      <span className="flex items-center gap-1.5">
        <CauseTag node={{ cause: "failed", causeIsShared: false }} /> {t("One service's fault")}
      </span>
      <p className="w-full">
        {t("An arrow carries endpoints from a provider to a consumer: live of expected, and thicker for more.")}{" "}
        {note && <span className="text-ink">{note}</span>}
      </p>
    </section>
  );
}
