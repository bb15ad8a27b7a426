import { ratio } from "@/core/language/words";
import { setUrlState } from "../data/use-url-state";
import { useT } from "../language/use-t";
import { Button } from "./button";

export function Pager({ offset, size, total }: { offset: number; size: number; total: number }) {
  const t = useT();
  if (total <= size && offset === 0) return null;
  const page = offset / size + 1;
  const go = (next: number) => {
    setUrlState({ page: next > 1 ? String(next) : "" });
    scrollTo({ top: 0 });
  };
  return (
    <nav aria-label={t("Pages")} className="flex flex-wrap items-center justify-end gap-2 border-t border-line p-3">
      <span className="mr-auto pl-1 text-[13px] text-muted tabular-nums">
        {t.of(ratio(`${offset + 1}–${Math.min(offset + size, total)}`, total))}
      </span>
      <Button disabled={page === 1} onClick={() => go(page - 1)}>
        {t("Previous")}
      </Button>
      <Button disabled={offset + size >= total} onClick={() => go(page + 1)}>
        {t("Next")}
      </Button>
    </nav>
  );
}
