import type { ClusterView } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { ReadAgo } from "../ui/time";

/** Karmada's Ready condition lags behind an outage, so it is green only while the cluster answers Fairlead too. */
export function ReadyBadge({ cluster: { ready, problem, recordUnread } }: { cluster: Worded<ClusterView> }) {
  const t = useT();
  if (ready === null) return <Badge state="unknown">{t("Unknown")}</Badge>;
  if (recordUnread)
    return (
      <span className="inline-flex flex-wrap items-center gap-x-2 text-[13px] text-muted">
        <Badge state={ready ? "unknown" : "failed"}>{ready ? t("Was Ready") : t("Was not ready")}</Badge>
        {recordUnread.since !== undefined && <ReadAgo at={recordUnread.since} />}
      </span>
    );
  if (!ready) return <Badge state="failed">{t("Not ready")}</Badge>;
  if (!problem) return <Badge state="passed">{t("Ready")}</Badge>;
  const isOutage = problem.why === "unreachable";
  return <Badge state="unknown">{isOutage ? t("Karmada still says Ready") : t("Karmada says Ready")}</Badge>;
}
