import clsx from "clsx";
import type { State } from "@/core/api/types";
import { useT } from "../language/use-t";

export function CauseTag({ state, className }: { state?: State; className?: string }) {
  const t = useT();
  if (!state) return null;
  return (
    <span
      className={clsx(
        "shrink-0 rounded-full px-1.5 text-[11px] leading-4.5 font-semibold text-card",
        state === "failed" ? "bg-bad" : "bg-warn",
        className,
      )}
    >
      {t("Cause")}
    </span>
  );
}
