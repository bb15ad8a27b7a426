import { failureIn } from "../data/api";
import type { Stale } from "../data/use-freshness";
import { useT } from "../language/use-t";
import { Notice } from "../ui/notice";
import { ReadAgo } from "../ui/time";

/** Says that the history is not being kept, or that what is shown of it is old. */
export function HistoryNotices({ warning, stale }: { warning?: string; stale?: Stale }) {
  const t = useT();
  return (
    <>
      {warning && (
        <Notice state="warning" title={t("The history is incomplete.")}>
          {warning}
        </Notice>
      )}
      {/* The loss of the server is told once, for the whole page. */}
      {stale && !stale.lost && (
        <Notice state="warning" title={t("This history is not current.")}>
          <ReadAgo at={stale.currentAt} /> {stale.failure && t.of(failureIn(stale.failure).message)}
        </Notice>
      )}
    </>
  );
}
