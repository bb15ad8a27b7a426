import type { UnreadView } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { TimeAgo } from "./time";

/** Marks a verdict that can no longer be checked with the age of its evidence. */
export function AsOf({ time }: { time?: string }) {
  const t = useT();
  if (!time) return null;
  return (
    <span className="text-xs font-normal whitespace-nowrap text-muted">
      <TimeAgo time={time} wording={(age) => t("last checked {age}", { age })} />
    </span>
  );
}

/** Says of a cluster that cannot be read which right is lacking, unless the text `beside` it does, or when it last could. */
export function LastRead({ unread, beside }: { unread?: Worded<UnreadView>; beside?: string }) {
  const t = useT();
  if (!unread) return null;
  if (unread.lack && unread.lack !== beside)
    return (
      <span title={unread.reason} className="text-xs font-normal text-muted">
        {unread.lack}
      </span>
    );
  if (unread.lack && !unread.since) return null;
  return (
    <span title={unread.reason} className="truncate text-xs font-normal text-muted">
      {unread.since ? (
        <TimeAgo time={unread.since} wording={(age) => t("last read {age}", { age })} />
      ) : (
        t("cannot be read")
      )}
    </span>
  );
}
