import type { State } from "@/core/api/types";

export const TEXT: Record<State, string> = {
  passed: "text-good",
  failed: "text-bad",
  warning: "text-warn",
  waiting: "text-muted",
  unknown: "text-muted",
};

export const FILL: Record<State, string> = {
  passed: "bg-good-soft",
  failed: "bg-bad-soft",
  warning: "bg-warn-soft",
  waiting: "bg-well",
  unknown: "bg-well",
};

export const BORDER: Record<State, string> = {
  passed: "border-good/25",
  failed: "border-bad/25",
  warning: "border-warn/25",
  waiting: "border-edge",
  unknown: "border-edge",
};

export { STATE_OF_HEALTH } from "@/core/report/health";

export const STATE_OF_SEVERITY = { error: "failed", warning: "warning", info: "waiting" } as const;

/** The colour of an edge in a graph. */
export const STROKE: Record<State, string> = {
  passed: "var(--color-good)",
  failed: "var(--color-bad)",
  warning: "var(--color-warn)",
  waiting: "var(--color-edge)",
  unknown: "var(--color-edge)",
};
