import type { ServiceSummary } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { AsOf } from "../ui/as-of";
import { Notice } from "../ui/notice";
import { TimeAgo } from "../ui/time";

/** What callers experience, what causes it, and how old that knowledge is. */
export function Verdict({ service: { verdict, asOf } }: { service: Worded<ServiceSummary> }) {
  const t = useT();
  return (
    <Notice state={verdict.state} title={verdict.headline} className="text-[15px]">
      {verdict.reason} <AsOf time={asOf} />
      {verdict.changedAt && (
        <span className="text-xs whitespace-nowrap text-muted">
          <TimeAgo time={verdict.changedAt} wording={(age) => t("changed {age}", { age })} />
        </span>
      )}
    </Notice>
  );
}
