import type { FindingView } from "@/core/api/types";
import type { ServiceId } from "@/core/fleet/service-id";
import type { Worded } from "@/core/language/text";
import { isoTime } from "@/core/util/time";
import { LeadUpList } from "../history/lead-up";
import { useServiceHistory } from "../history/queries";
import { useT } from "../language/use-t";
import { Since } from "../problems/since";

/** The onsets come with any range, so the shortest is asked for. */
const NO_RANGE = { range: "1s" };

/** When a root cause began, and what changed just before. */
export function FindingOnset({ service, finding }: { service: ServiceId; finding: Worded<FindingView> }) {
  const t = useT();
  const { data } = useServiceHistory(service, NO_RANGE);
  const onset = data?.onsets.find(({ code, cluster }) => code === finding.code && cluster === finding.cluster);
  if (!onset) return null;
  const { at, atLeast, leadUp } = onset;
  const none = atLeast
    ? t("Its beginning was not watched.")
    : t("No change to its declaration, Service, policies or clusters was recorded in the 10 minutes before.");
  return (
    <div className="rounded-lg bg-well px-2.5 py-1.5 text-[13px]">
      <p className="flex flex-wrap justify-between gap-x-3">
        <span className="font-semibold">{t("What changed just before")}</span>
        <span className="text-muted">
          <Since time={isoTime(at)} atLeast={atLeast} />
        </span>
      </p>
      {leadUp.length > 0 ? <LeadUpList leadUp={leadUp} at={at} /> : <p className="text-muted">{none}</p>}
    </div>
  );
}
