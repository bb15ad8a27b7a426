import clsx from "clsx";
import { useMemo, useState } from "react";
import type { Arrow } from "@/core/api/types";
import { cellOf, labelOf } from "@/core/topology/totals";
import { useT } from "../../language/use-t";
import { Sign } from "../../ui/sign";
import { lookOf, useArrowName } from "../arrow-looks";
import { useSelection } from "../use-selection";
import { ArrowLine } from "./arrow-line";
import { curveBetween } from "./curves";
import { type drawingOf, keyOf } from "./drawing";
import { placed } from "./geometry";
import { placeLabels, type Room } from "./labels";
import type { Layout } from "./layout";

interface Props {
  drawing: ReturnType<typeof drawingOf>;
  layout: Layout;
  room: Room;
  isLit?(arrow: Arrow): boolean;
  titleOf(id: string): string;
}

export function Arrows({ drawing, layout, room, isLit, titleOf }: Props) {
  const t = useT();
  const nameOf = useArrowName(titleOf);
  const { isSelected, toggle } = useSelection();
  const [pointed, point] = useState<string>();
  const { drawn, labelled, crowded, prominent, widthOf } = drawing;
  const curveOf = ({ from, to }: Arrow) => curveBetween(layout, from, to);
  const places = useMemo(
    () =>
      placeLabels(
        labelled.map((arrow) => ({
          key: keyOf(arrow),
          curve: curveOf(arrow),
          texts: [t.of(labelOf(arrow)), cellOf(arrow).share],
          signed: arrow.state !== "passed",
        })),
        room,
        (crowded || isLit ? labelled : drawn).map(curveOf),
      ),
    [drawing, layout, room],
  );
  const handlers = (arrow: Arrow) => ({
    onClick: () => toggle({ from: arrow.from, to: arrow.to }),
    onPointerEnter: () => point(keyOf(arrow)),
    onPointerLeave: () => point(undefined),
  });
  const opacityOf = (arrow: Arrow) => {
    if (keyOf(arrow) === pointed) return 1;
    if (isLit) return isLit(arrow) ? 1 : 0.12;
    return prominent.has(arrow) ? 1 : 0.22;
  };
  return (
    <>
      <svg aria-hidden className="absolute size-px overflow-visible">
        {drawn.map((arrow) => (
          <g
            key={keyOf(arrow)}
            data-line={keyOf(arrow)}
            opacity={opacityOf(arrow)}
            className="cursor-pointer [pointer-events:stroke]"
            {...handlers(arrow)}
          >
            <title>{nameOf(arrow)}</title>
            <ArrowLine
              arrow={arrow}
              curve={curveOf(arrow)}
              width={widthOf(arrow)}
              lit={keyOf(arrow) === pointed || isLit?.(arrow)}
            />
          </g>
        ))}
      </svg>
      {labelled.map((arrow) => {
        const place = places.get(keyOf(arrow));
        return (
          place && (
            <button
              key={keyOf(arrow)}
              type="button"
              aria-label={nameOf(arrow)}
              title={nameOf(arrow)}
              aria-pressed={isSelected(arrow)}
              style={placed(place.box)}
              className={clsx(
                "pointer-events-auto absolute flex items-center justify-center gap-1 rounded-full border text-xs font-semibold whitespace-nowrap aria-pressed:outline-2 aria-pressed:outline-link",
                lookOf(arrow),
              )}
              {...handlers(arrow)}
            >
              {arrow.state !== "passed" && <Sign state={arrow.state} silent className="size-3" />}
              {place.text}
            </button>
          )
        );
      })}
    </>
  );
}
