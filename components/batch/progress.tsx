import { ratio } from "@/core/language/words";
import { useT } from "../language/use-t";

export function Progress({ done, total }: { done: number; total: number }) {
  const t = useT();
  return (
    <div className="flex items-center gap-3">
      <progress
        aria-label={t("Progress")}
        value={done}
        max={total}
        className="h-2 grow appearance-none overflow-hidden rounded-full bg-well [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-well [&::-webkit-progress-value]:bg-accent"
      />
      <span className="text-[13px] text-muted tabular-nums">{t.of(ratio(done, total))}</span>
    </div>
  );
}
