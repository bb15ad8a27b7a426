import dynamic from "next/dynamic";
import { useT } from "../language/use-t";
import type { Series, TimeChartProps } from "./time-chart";

// The chart library is large, so no page waits for it.
const TimeChart = dynamic(() => import("./time-chart"), { ssr: false });

/** It has its height before the library arrives, so that nothing below it jumps. */
export const Chart = (props: TimeChartProps) => (
  <div style={{ height: props.height }} className="min-w-0">
    <TimeChart {...props} />
  </div>
);

export function Legend({ series, hasMarks }: { series: Series[]; hasMarks?: boolean }) {
  const t = useT();
  return (
    <>
      {series.map(({ label, colour, hatched }) => (
        <span key={label} className="flex items-center gap-1.5 text-xs text-muted">
          <span
            aria-hidden
            className="size-2.5 rounded-xs opacity-70"
            style={{
              background: hatched
                ? `repeating-linear-gradient(135deg, ${colour} 0 1.5px, transparent 0 3.5px)`
                : colour,
            }}
          />
          {label}
        </span>
      ))}
      {hasMarks && (
        <span className="text-xs text-muted">
          <span aria-hidden className="text-[9px] text-link">
            ▼
          </span>{" "}
          {t("Change", { meaning: "noun" })}
        </span>
      )}
    </>
  );
}
