import clsx from "clsx";
import type { TopologyNode } from "@/core/api/types";
import { useT } from "../language/use-t";
import { TEXT } from "../ui/tone";

interface Props {
  node: Pick<TopologyNode, "cause" | "causeIsShared">;
  className?: string;
}

/** In a large fleet some service has a fault of its own in every cluster, so only a shared cause gets the full colour. */
export function CauseTag({ node: { cause, causeIsShared }, className }: Props) {
  const t = useT();
  if (!cause) return null;
  return (
    <span
      className={clsx(
        "shrink-0 rounded-full px-1.5 text-[11px] leading-4.5 font-semibold",
        causeIsShared
          ? ["text-card", cause === "failed" ? "bg-bad" : "bg-warn"]
          : ["inset-ring inset-ring-current/35", TEXT[cause]],
        className,
      )}
    >
      {t("Cause")}
    </span>
  );
}
