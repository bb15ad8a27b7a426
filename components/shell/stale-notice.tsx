import { ApiError, failureIn } from "../data/api";
import type { Stale } from "../data/use-freshness";
import { useT } from "../language/use-t";
import { Notice } from "../ui/notice";
import { ReadAgo } from "../ui/time";

/** Classes for the element around stale data. They turn all that is green inside it grey. */
export const NO_GREEN = "[--color-good:var(--color-muted)] [--color-good-soft:var(--color-well)]";

/** Says that what is shown is stale, how old it is, and why. */
export function StaleNotice({ stale, className }: { stale: Stale; className?: string }) {
  const t = useT();
  const { currentAt, failure } = stale;
  // A console that cannot check its users refuses their streams, but it does answer, and says why.
  const lost = stale.lost && !(failure instanceof ApiError && failure.status === 503);
  const cause = failure ? t.of(failureIn(failure).message) : t("The server is slow to send newer data.");
  return (
    <Notice
      state="warning"
      role="alert"
      className={className}
      title={
        lost ? t("Fairlead's server does not answer, so this page may be out of date.") : t("This may be out of date.")
      }
    >
      <ReadAgo at={currentAt} /> {lost ? t("If it was started again, open the new link that it printed.") : cause}
    </Notice>
  );
}
