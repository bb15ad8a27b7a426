import { failureIn } from "../data/api";
import type { Stale } from "../data/use-freshness";
import { useT } from "../language/use-t";
import { Notice } from "../ui/notice";
import { ReadAgo } from "../ui/time";

/** For the element around stale data, in which nothing is then green. */
export const NO_GREEN = "[--color-good:var(--color-muted)] [--color-good-soft:var(--color-well)]";

/** Says that what is shown is stale, how old it is, and why. */
export function StaleNotice({ stale: { currentAt, lost, failure }, className }: { stale: Stale; className?: string }) {
  const t = useT();
  const cause = failure ? t(failureIn(failure).message) : t`A newer answer is taking long.`;
  return (
    <Notice
      state="warning"
      role="alert"
      className={className}
      title={
        lost ? t`Fairlead's server does not answer, so this page may be out of date.` : t`This may be out of date.`
      }
    >
      <ReadAgo at={currentAt} /> {lost ? t`If it was started again, open the new link that it printed.` : cause}
    </Notice>
  );
}
