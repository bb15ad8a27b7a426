import type { ComponentProps } from "react";
import type { DrainChange } from "@/core/change/types";
import { useOpenBatch } from "../batch/batch-provider";
import { useLive } from "../data/live-provider";
import { useT } from "../language/use-t";
import { Button } from "../ui/button";

type Props = { change: DrainChange } & Pick<ComponentProps<typeof Button>, "primary" | "className">;

/** Opens the preview of a drain or a restore. It is absent where nothing can be written. */
export function DrainButton({ change, ...look }: Props) {
  const t = useT();
  const open = useOpenBatch();
  const { status } = useLive();
  if (status.readOnly || status.problem) return null;
  const { type, cluster } = change;
  return (
    <Button {...look} onClick={() => open(change)}>
      <span className="truncate">
        {type === "drain" ? t("Drain {cluster}…", { cluster }) : t("Restore {cluster}…", { cluster })}
      </span>
    </Button>
  );
}
