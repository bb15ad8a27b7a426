import { sortBy, uniqBy } from "es-toolkit";
import { useId, useState } from "react";
import { Area, AreaChart, CartesianGrid, ReferenceArea, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import type { Period } from "@/core/history/period";
import { utcTime } from "@/core/util/time";
import { FAULT_TINT } from "./colours";
import { timeAxis } from "./time-axis";

export interface Series {
  label: string;
  /** A CSS colour. */
  colour: string;
  /** Hatched, so that it can be told from its neighbours without colour. */
  hatched?: boolean;
}

/** It holds until the next. Its values are stacked in the order of the series, and are null where they are not known. */
export interface Step {
  at: number;
  values: number[] | null;
}

export interface TimeChartProps {
  label: string;
  period: Period;
  series: Series[];
  steps: Step[];
  /** Stretches that were not seen. */
  gaps: (Period & { text: string })[];
  /** Stretches that are tinted red, for a fault that the stack does not show. */
  faults?: Period[];
  marks?: { at: number; text: string }[];
  /** What the tooltip says where nothing is known. */
  unknown: string;
  height: number;
  /** The least top of the scale. */
  top?: number;
  hidesTimes?: boolean;
  onZoom?(period: Period): void;
}

/** The tooltip and a drag snap to the points, so there is one at least this often. */
const STOPS = 120;
const MOST_MARKS = 40;
const TICK = { fontSize: 11, fill: "var(--color-muted)" };

/** Each step as its two ends, so that it reaches up to a gap and no further. */
function pointsOf(steps: Step[], { from, to }: Period): Step[] {
  const stride = Math.max(1, (to - from) / STOPS);
  const known = steps[0] && steps[0].at <= from ? steps : [{ at: from, values: null }, ...steps];
  return known.flatMap(({ at, values }, index) => {
    const end = known[index + 1]?.at ?? to;
    const stops = Array.from({ length: Math.max(1, Math.ceil((end - at) / stride)) }, (_, stop) => at + stop * stride);
    return [...stops, Math.max(at, end - 1)].map((time) => ({ at: Math.round(time), values }));
  });
}

function Hatching({ id, colour, opacity }: { id: string; colour: string; opacity: number }) {
  return (
    <pattern id={id} width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width={5} height={5} fill={colour} opacity={opacity / 5} />
      <rect width={1.5} height={5} fill={colour} opacity={opacity} />
    </pattern>
  );
}

function Readout({ point, series, gaps, marks = [], period, unknown }: TimeChartProps & { point?: Step }) {
  if (!point) return null;
  const { at, values } = point;
  const near = marks.filter((mark) => Math.abs(mark.at - at) <= (period.to - period.from) / STOPS);
  const gap = gaps.find(({ from, to }) => at >= from && at < to);
  return (
    <div className="max-w-72 rounded-lg border border-edge bg-card px-2.5 py-1.5 text-xs shadow-sm wrap-anywhere">
      <p className="text-muted tabular-nums">{utcTime(at)}</p>
      {values && <p>{series.map(({ label }, index) => `${label} ${values[index]}`).join(" · ")}</p>}
      {(gap || !values) && <p>{gap?.text ?? unknown}</p>}
      {near.slice(0, 3).map((mark) => (
        <p key={mark.at + mark.text} className="text-link">
          {mark.text}
        </p>
      ))}
    </div>
  );
}

/** Stacked steps over time. Nothing is drawn where nothing is known, and a drag across it zooms in. */
export default function TimeChart(props: TimeChartProps) {
  const { label, period, series, steps, gaps, faults = [], height, top = 1, hidesTimes, onZoom } = props;
  const marks = sortBy(props.marks ?? [], ["at"]).slice(-MOST_MARKS);
  const id = useId();
  const [drag, setDrag] = useState<[start: number, end: number]>();
  const { ticks, label: tickLabel } = timeAxis(period);
  const highest = Math.max(top, ...steps.map(({ values }) => values?.reduce((sum, value) => sum + value, 0) ?? 0));
  const clamped = (at: number) => Math.min(period.to, Math.max(period.from, at));
  return (
    <div role="img" aria-label={label} className="select-none **:outline-none">
      <AreaChart
        responsive
        accessibilityLayer={false}
        style={{ width: "100%", height }}
        margin={{ top: 8, right: 2, bottom: hidesTimes ? 6 : 0, left: 0 }}
        data={pointsOf(steps, period)}
        onMouseDown={({ activeLabel: at }) => onZoom && typeof at === "number" && setDrag([at, at])}
        onMouseMove={({ activeLabel: at }) => drag && typeof at === "number" && setDrag([drag[0], at])}
        onMouseLeave={() => setDrag(undefined)}
        onMouseUp={() => {
          if (drag && drag[0] !== drag[1]) onZoom?.({ from: Math.min(...drag), to: Math.max(...drag) });
          setDrag(undefined);
        }}
      >
        <defs>
          <Hatching id={`${id}gap`} colour="var(--color-muted)" opacity={0.4} />
          {series.map(({ label, colour }, index) => (
            <Hatching key={label} id={id + index} colour={colour} opacity={0.9} />
          ))}
        </defs>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="at"
          type="number"
          domain={[period.from, period.to]}
          allowDataOverflow
          ticks={ticks}
          tickFormatter={tickLabel}
          tick={TICK}
          minTickGap={16}
          height={22}
          stroke="var(--color-edge)"
          hide={hidesTimes}
        />
        <YAxis
          domain={[0, highest]}
          ticks={[0, highest]}
          interval={0}
          tick={TICK}
          width={34}
          axisLine={false}
          tickLine={false}
        />
        {faults.map(({ from, to }) => (
          <ReferenceArea key={from} x1={clamped(from)} x2={clamped(to)} fill={FAULT_TINT} fillOpacity={1} />
        ))}
        {gaps.map(({ from, to }) => (
          <ReferenceArea
            key={from}
            x1={clamped(from)}
            x2={clamped(to)}
            fill={`url(#${id}gap)`}
            fillOpacity={1}
            stroke="var(--color-edge)"
          />
        ))}
        {series.map(({ label, colour, hatched }, index) => (
          <Area
            key={label}
            stackId="all"
            type="stepAfter"
            dataKey={({ values }: Step) => values?.[index] ?? null}
            stroke="none"
            fill={hatched ? `url(#${id + index})` : colour}
            fillOpacity={hatched ? 1 : 0.6}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
        {uniqBy(marks, ({ at }) => at).map(({ at }) => (
          <ReferenceLine
            key={at}
            x={at}
            stroke="var(--color-link)"
            strokeDasharray="3 2"
            label={{ value: "▼", position: "top", offset: 0, fontSize: 8, fill: "var(--color-link)" }}
          />
        ))}
        {drag && <ReferenceArea x1={drag[0]} x2={drag[1]} fill="var(--color-link)" fillOpacity={0.15} />}
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: "var(--color-edge)" }}
          wrapperStyle={{ zIndex: 5 }}
          content={({ active, payload }) => <Readout {...props} point={active ? payload[0]?.payload : undefined} />}
        />
      </AreaChart>
    </div>
  );
}
