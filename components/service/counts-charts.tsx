import { sum } from "es-toolkit";
import type { History, Sample } from "@/core/api/types";
import type { Period } from "@/core/history/period";
import type { Worded } from "@/core/language/text";
import { Chart, Legend } from "../history/chart";
import { FAULT_TINT } from "../history/colours";
import { useT } from "../language/use-t";

/** From the bottom of the chart up. */
const FIELDS = ["live", "unverified", "missing", "dead"] as const;
const [HEIGHT, TIMES_HEIGHT] = [68, 16];

const valuesOf = (sample: Sample, cluster: string) =>
  typeof sample.live[cluster] === "number" ? FIELDS.map((field) => sample[field][cluster] ?? 0) : null;

interface Props {
  history: Worded<History>;
  /** Each with its present counts, if it is still a consumer. */
  consumers: { cluster: string; tally?: string }[];
  onZoom?(period: Period): void;
}

/** Each consumer's endpoints over time, on one scale, with a mark for each change. */
export function CountsCharts({ history: { since, until, samples, gaps, changes }, consumers, onZoom }: Props) {
  const t = useT();
  if (samples.length === 0 || consumers.length === 0) return null;
  const series = [
    { label: t("Live", { meaning: "endpoints" }), colour: "var(--color-good)" },
    { label: t("Unverified"), colour: "var(--color-muted)" },
    { label: t("Missing"), colour: "var(--color-warn)", hatched: true },
    { label: t("Dead"), colour: "var(--color-bad)" },
  ];
  const top = Math.max(
    1,
    ...samples.map((each) => Math.max(...consumers.map(({ cluster }) => sum(valuesOf(each, cluster) ?? [])))),
  );
  const marks = changes.map(({ at, text }) => ({ at, text }));
  const stretches = (holds: (sample: Sample) => boolean): Period[] =>
    samples.flatMap((sample, index) =>
      holds(sample) && !(index > 0 && holds(samples[index - 1] as Sample))
        ? { from: sample.at, to: samples.slice(index).find((each) => !holds(each))?.at ?? until }
        : [],
    );
  /** A consumer that could not be read must not look like one that had no endpoints. */
  const unreadIn = (cluster: string) =>
    stretches(({ live }) => live[cluster] === null).map((each) => ({
      ...each,
      text: t("{cluster} cannot be read", { cluster }),
    }));
  return (
    <div className="flex flex-col gap-1 text-[13px]">
      <div className="flex flex-wrap justify-end gap-x-3">
        <Legend
          hasMarks
          series={[
            ...series,
            { label: t("None live"), colour: FAULT_TINT },
            { label: t("Not seen"), colour: "var(--color-muted)", hatched: true },
          ]}
        />
      </div>
      {consumers.map(({ cluster, tally }, index) => {
        const isLast = index === consumers.length - 1;
        const lives = samples.map(({ live }) => live[cluster] ?? t("unknown", { meaning: "number" }));
        return (
          <div key={cluster} className="grid gap-x-2 sm:grid-cols-[9rem_minmax(0,1fr)]">
            <p className="flex gap-x-2 pt-1 sm:flex-col">
              <span className="truncate font-medium" title={cluster}>
                {cluster}
              </span>
              <span className="text-xs text-muted tabular-nums">{tally && t("Now: {tally}", { tally })}</span>
            </p>
            <Chart
              label={t("Live in {cluster}: {counts}", {
                cluster,
                counts: lives
                  .filter((count, place) => count !== lives[place - 1])
                  .slice(-10)
                  .reduce((earlier, later) => t("{earlier}, then {later}", { earlier, later })),
              })}
              period={{ from: since, to: until }}
              series={series}
              steps={samples.map((sample) => ({ at: sample.at, values: valuesOf(sample, cluster) }))}
              gaps={[...gaps, ...unreadIn(cluster)]}
              faults={stretches(({ live, unverified }) => live[cluster] === 0 && !unverified[cluster])}
              marks={marks}
              unknown={t("Not a consumer")}
              top={top}
              height={isLast ? HEIGHT + TIMES_HEIGHT : HEIGHT}
              hidesTimes={!isLast}
              onZoom={onZoom}
            />
          </div>
        );
      })}
    </div>
  );
}
