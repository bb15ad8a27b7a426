import clsx from "clsx";
import type { ReactNode } from "react";
import type { State } from "@/core/api/types";
import type { Health } from "@/core/findings/standing";
import { msg, type Text } from "@/core/language/text";
import { useT } from "../language/use-t";
import { Sign } from "./sign";
import { FILL, STATE_OF_HEALTH, TEXT } from "./tone";

export function Badge({ state, title, children }: { state?: State; title?: string; children: ReactNode }) {
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex h-5.5 items-center gap-1 rounded-full px-2.5 text-xs font-medium whitespace-nowrap",
        state ? [FILL[state], TEXT[state]] : "bg-well text-muted",
      )}
    >
      {state && <Sign state={state} silent className="size-3" />}
      {children}
    </span>
  );
}

const HEALTH_LABELS: Record<Health, Text> = {
  broken: msg("Broken"),
  degraded: msg("Degraded"),
  unknown: msg("Unknown"),
  healthy: msg("Healthy"),
};

export const HealthBadge = ({ health, starting }: { health: Health; starting?: boolean }) => {
  const t = useT();
  if (starting) return <Badge state="waiting">{t("Converging")}</Badge>;
  return <Badge state={STATE_OF_HEALTH[health]}>{t.of(HEALTH_LABELS[health])}</Badge>;
};
