import Link from "next/link";
import type { ClusterTotal, Outage } from "@/core/api/list";
import { clusterPath } from "@/core/fleet/cluster-path";
import type { Worded } from "@/core/language/text";
import { useLive } from "../data/live-provider";
import { DrainedBadge } from "../drain/drained-badge";
import { useT } from "../language/use-t";
import { Badge } from "../ui/badge";
import { ReadAgo, TimeAgo } from "../ui/time";

function OutageNote({ reason, lastReadAt, notReadySince }: Worded<Outage>) {
  const t = useT();
  // The ages would be measured from now, and not from when the snapshot was taken.
  const isLive = !useLive().status.takenAt;
  return (
    <span className="flex w-0 min-w-full flex-col font-normal text-muted wrap-anywhere">
      {isLive && notReadySince && (
        <TimeAgo time={notReadySince} wording={(age) => t("Turned not ready {age}.", { age })} />
      )}
      {isLive && lastReadAt && <ReadAgo at={Date.parse(lastReadAt)} />}
      <span title={reason} className="line-clamp-4">
        {reason}
      </span>
    </span>
  );
}

/** A member's name, and whether it is down or unread. */
export function ClusterHeading({ total: { cluster, outage } }: { total: Worded<ClusterTotal> }) {
  const name = "max-w-44 truncate py-1 text-[13px] font-semibold";
  return (
    <span className="flex flex-col gap-1 text-xs">
      <span className="flex flex-wrap items-center gap-x-2">
        {useLive().viewer.denied.clusters ? (
          <span title={cluster} className={name}>
            {cluster}
          </span>
        ) : (
          <Link href={clusterPath(cluster)} prefetch={false} title={cluster} className={`${name} hover:underline`}>
            {cluster}
          </Link>
        )}
        {outage && <Badge state={outage.state}>{outage.label}</Badge>}
        <DrainedBadge cluster={cluster} />
      </span>
      {outage && <OutageNote {...outage} />}
    </span>
  );
}
