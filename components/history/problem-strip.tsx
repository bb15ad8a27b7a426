import type { ReactNode } from "react";
import type { FleetHistory } from "@/core/api/types";
import type { Period } from "@/core/history/period";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { Chart, Legend } from "./chart";

interface Props {
  history: Worded<FleetHistory>;
  title: ReactNode;
  height: number;
  marks?: { at: number; text: string }[];
  onZoom?(period: Period): void;
}

/** How many services had a problem, over time. */
export function ProblemStrip({ history: { from, to, strip, gaps }, marks, title, height, onZoom }: Props) {
  const t = useT();
  const series = [
    { label: t("Error"), colour: "var(--color-bad)" },
    { label: t("Warning"), colour: "var(--color-warn)", hatched: true },
  ];
  const peak = Math.max(0, ...strip.map(({ services }) => services ?? 0));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3">
        <h2 className="text-[13px] font-semibold">{title}</h2>
        <span className="mr-auto text-xs text-muted">{t("services with a problem")}</span>
        <Legend
          hasMarks={Boolean(marks?.length)}
          series={[
            ...series,
            ...(gaps.length > 0 ? [{ label: t("Not seen"), colour: "var(--color-muted)", hatched: true }] : []),
          ]}
        />
      </div>
      <Chart
        label={t(
          "Services with a problem: at most {peak} at once, with {gaps, plural, =0 {no gap} one {# gap} other {# gaps}}",
          { peak, gaps: gaps.length },
        )}
        period={{ from, to }}
        series={series}
        steps={strip.map(({ at, services, errors }) => ({
          at,
          values: services === null || errors === null ? null : [errors, services - errors],
        }))}
        gaps={gaps}
        marks={marks}
        unknown={t("Not seen")}
        height={height}
        onZoom={onZoom}
      />
    </>
  );
}
