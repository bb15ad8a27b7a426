import type { ClusterView } from "@/core/api/types";
import type { Worded } from "@/core/language/text";
import { isFault } from "@/core/report/cluster-verdict";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";

/** Marks a cluster whose objects the user does not get to see. */
export function UnreadBadge({ cluster: { problem, hidden } }: { cluster: Worded<ClusterView> }) {
  const t = useT();
  if (problem?.why === "loading") return <Badge>{t("Loading")}</Badge>;
  if (problem) return <Badge state={isFault(problem) ? "failed" : "unknown"}>{t("Cannot be read")}</Badge>;
  return hidden && <Badge state="unknown">{t("Hidden from you")}</Badge>;
}
