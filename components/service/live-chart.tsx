import type { ConsumerView, Sample } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";

const [WIDTH, HEIGHT, PAD] = [600, 36, 3];

/** A count holds until the next sample, and an unknown one leaves a gap. */
function steps(
  samples: Sample[],
  countIn: (sample: Sample) => number | null | undefined,
  x: (at: number) => number,
  y: (value: number) => number,
): string {
  let drawing = false;
  return samples
    .map((sample, index) => {
      const value = countIn(sample) ?? null;
      const start = value === null ? "" : drawing ? `V${y(value)}` : `M${x(sample.at)} ${y(value)}`;
      drawing = value !== null;
      const next = samples[index + 1];
      return start && `${start}H${next ? x(next.at) : WIDTH}`;
    })
    .join("");
}

export function LiveChart({
  samples,
  consumers,
  now,
}: {
  samples: Sample[];
  consumers: Worded<ConsumerView>[];
  now: number;
}) {
  const t = useT();
  const [first] = samples;
  if (!first) return null;
  const top = Math.max(
    1,
    ...samples.flatMap(({ expected, live }) =>
      [expected, ...consumers.map(({ cluster }) => live[cluster])].map((value) => value ?? 0),
    ),
  );
  const x = (at: number) => Math.round((WIDTH * (at - first.at)) / Math.max(1, now - first.at));
  const y = (value: number) => HEIGHT - PAD - ((HEIGHT - 2 * PAD) * value) / top;
  return (
    <div className="grid grid-cols-[minmax(0,8rem)_1fr_auto] items-center gap-x-3 gap-y-1.5 text-[13px]">
      {consumers.map(({ cluster, tally }) => (
        <div key={cluster} className="contents">
          <span className="truncate" title={cluster}>
            {cluster}
          </span>
          <svg
            role="img"
            aria-label={t("Live in {cluster}: {counts}", {
              cluster,
              counts: samples
                .slice(-10)
                .map(({ live }) => live[cluster] ?? t("unknown", { meaning: "number" }))
                .reduce((earlier, later) => t("{earlier}, then {later}", { earlier, later })),
            })}
            viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
            preserveAspectRatio="none"
            className="h-9 w-full rounded-md bg-page fill-none"
          >
            <path
              d={steps(samples, ({ expected }) => expected, x, y)}
              vectorEffect="non-scaling-stroke"
              strokeDasharray="3 3"
              className="stroke-muted"
            />
            <path
              d={steps(samples, ({ live }) => live[cluster], x, y)}
              vectorEffect="non-scaling-stroke"
              strokeWidth={2}
              className="stroke-link"
            />
          </svg>
          <span className="tabular-nums">{tally}</span>
        </div>
      ))}
    </div>
  );
}
