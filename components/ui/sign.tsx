import clsx from "clsx";
import { Check, CircleHelp, Minus, TriangleAlert, X } from "lucide-react";
import type { State } from "@/core/api/types";
import { msg } from "@/core/language/text";
import { useT } from "../language/use-t";
import { TEXT } from "./tone";

export const STATE_WORDS = {
  passed: msg("passed"),
  failed: msg("failed"),
  warning: msg("warning"),
  waiting: msg("waiting"),
  unknown: msg("unknown"),
};
const ICONS = { passed: Check, failed: X, warning: TriangleAlert, waiting: Minus, unknown: CircleHelp };

/** An icon, so that colour is never the only sign of a state. Pass `silent` where a word beside it says the same. */
export function Sign({ state, silent, className }: { state: State; silent?: boolean; className?: string }) {
  const t = useT();
  const Icon = ICONS[state];
  const name = silent ? { "aria-hidden": true } : { role: "img", "aria-label": t.of(STATE_WORDS[state]) };
  return <Icon {...name} strokeWidth={2.5} className={clsx("size-3.5 shrink-0", TEXT[state], className)} />;
}
