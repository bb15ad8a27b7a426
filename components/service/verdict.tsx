import type { ServiceSummary } from "@/core/report/views";
import { useT } from "../language/use-t";
import { AsOf } from "../ui/as-of";
import { Notice } from "../ui/notice";
import { TimeAgo } from "../ui/time";

/** The answer in a sentence: the effect, the cause, and how old either is. */
export function Verdict({ service: { verdict, asOf } }: { service: ServiceSummary }) {
  const t = useT();
  return (
    <Notice state={verdict.state} title={verdict.headline} className="text-[15px]">
      {verdict.reason} <AsOf time={asOf} />
      {verdict.changedAt && (
        <span className="text-xs whitespace-nowrap text-muted">
          {t`changed`} <TimeAgo time={verdict.changedAt} />
        </span>
      )}
    </Notice>
  );
}
