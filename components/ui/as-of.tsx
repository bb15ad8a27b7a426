import { useT } from "../language/use-t";
import { TimeAgo } from "./time";

/** Marks a verdict that can no longer be checked with the age of its evidence. */
export function AsOf({ time }: { time?: string }) {
  const t = useT();
  if (!time) return null;
  return (
    <span className="text-xs font-normal whitespace-nowrap text-muted">
      {t`last checked`} <TimeAgo time={time} />
    </span>
  );
}

/** Marks the counts of a cluster that is out of sight. */
export function LastRead({ unread }: { unread?: { reason: string; since?: string } }) {
  const t = useT();
  if (!unread) return null;
  return (
    <span title={unread.reason} className="truncate text-xs font-normal text-muted">
      {unread.since ? (
        <>
          {t`last read`} <TimeAgo time={unread.since} />
        </>
      ) : (
        t`cannot be read`
      )}
    </span>
  );
}
