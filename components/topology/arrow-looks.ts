import type { Arrow, State } from "@/core/api/types";
import { tallyOf } from "@/core/topology/totals";
import { useT } from "../language/use-t";
import { STATE_WORDS } from "../ui/sign";

const LOOKS: Record<State, string> = {
  passed: "border-edge bg-card",
  waiting: "border-edge bg-card text-muted",
  unknown: "border-edge bg-well text-muted",
  warning: "border-warn/40 bg-warn-soft text-warn",
  failed: "border-bad/40 bg-bad-soft text-bad",
};

/** For an arrow's label and its cell of the grid. What is fine has no colour, and what has nothing live has the most. */
export const lookOf = (arrow: Arrow) =>
  arrow.state === "failed" && arrow.live === 0 ? "border-bad bg-bad text-card [&_svg]:text-card" : LOOKS[arrow.state];

export function useArrowName(titleOf: (id: string) => string) {
  const t = useT();
  return (arrow: Arrow) =>
    t("{from} to {to}: {tally}, {state}", {
      from: titleOf(arrow.from),
      to: titleOf(arrow.to),
      tally: tallyOf(arrow),
      state: STATE_WORDS[arrow.state],
    });
}
