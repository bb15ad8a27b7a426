import type { ProblemView } from "../api/types";
import { repairFor } from "../change/repairs";
import { mechanismOf } from "../mechanisms";
import { isMemberOutage } from "./cause";
import type { Touch } from "./touch";

/** A repair takes time to work out, and the services of one problem nearly always share theirs. */
const TRIED = 5;

/** What the console can do for all of a problem's services at once. */
export function remediesFor(
  problem: Pick<ProblemView, "key" | "code" | "cluster">,
  touches: Touch[],
): Pick<ProblemView, "syncCanCure" | "drainCanCure" | "repair"> {
  const { code, cluster = "" } = problem;
  // A drain skips a service that has no other provider.
  const drainable = ({ diagnosis: { flow } }: Touch) =>
    mechanismOf(flow).draining !== null &&
    flow.declaration.providers.includes(cluster) &&
    flow.declaration.providers.length > 1;
  const wantsSync = ({ diagnosis: { flow }, findings }: Touch) =>
    !flow.declaration.optedIn && flow.consumers.length > 0 && findings.some(({ syncCanCure }) => syncCanCure);
  const [repair] = touches
    .slice(0, TRIED)
    .flatMap(({ diagnosis: { flow }, findings }) =>
      findings.flatMap((finding) => (finding.code === code && !finding.held && repairFor(flow, finding)) || []),
    );
  return {
    syncCanCure: touches.some(wantsSync) || undefined,
    drainCanCure: code === "drain-pending" || (isMemberOutage(problem) && touches.some(drainable)) || undefined,
    repair: repair?.label,
  };
}
