import type { Diagnosis } from "../diagnosis/diagnose";
import { isInconclusive } from "../findings/finding";
import { parseServiceKey } from "../fleet/service-id";
import { isDeclared } from "../flow/declaration";
import { memberKey } from "../problems/cause";
import { isFault } from "../report/cluster-verdict";
import type { Ending, Episode } from "./episode";
import type { Look } from "./look";

/** Two clusters' clocks and watches may differ by this much on what came first. */
const SLACK_MS = 5000;

const isOfMember = ({ key, cluster }: Episode) => cluster !== undefined && key === memberKey(cluster);

const memberOf = ({ cluster }: Episode, { clusters }: Look) =>
  clusters.find(({ role, name }) => role === "member" && name === cluster);

/** Whether the absence of a problem proves nothing now. Without an episode, it answers for all. */
export function isOutOfSight(look: Look, episode?: Episode): boolean {
  if (look.hubProblem) return true;
  // The control plane answers again before the rest has been read.
  if (look.loading) return episode?.part !== "apiserver";
  const member = episode && isOfMember(episode) ? memberOf(episode, look) : undefined;
  return member !== undefined && (member.recordUnread !== undefined || (!!member.problem && isFault(member.problem)));
}

const isInDoubt = ({ health, findings, standings }: Diagnosis) =>
  health === "unknown" || findings.some(isInconclusive) || [...standings.values()].some(({ held }) => held);

/**
 * How a problem that is no longer listed has ended. `services` are those that it touched last, and `heirs` the problem
 * that took over each of them, if one did. Only `cleared` claims a recovery.
 */
export function endingOf(episode: Episode, services: string[], heirs: (Episode | undefined)[], look: Look): Ending {
  if (isOfMember(episode)) return memberOf(episode, look) ? "cleared" : "deleted";
  if (episode.isOutage && episode.key === episode.part)
    return look.karmada.some(({ part, status }) => part === episode.part && status !== "up")
      ? "unconfirmed"
      : "cleared";
  const explains = (heir?: Episode) => heir?.isOutage && heir.beganAt <= episode.beganAt + SLACK_MS;
  if (heirs.length > 0 && heirs.every(explains)) return "absorbed";
  if (heirs.some(Boolean)) return "replaced";
  if (!services.every((service) => look.covers(parseServiceKey(service).namespace))) return "unconfirmed";
  const left = services.flatMap((service) => look.diagnosisOf(service) ?? []);
  if (left.some(isInDoubt)) return "unconfirmed";
  // What a deleted service left behind is cured by going.
  const isCured = episode.code === "orphaned-objects" || left.some(({ flow }) => isDeclared(flow.declaration));
  return isCured || services.length === 0 ? "cleared" : "deleted";
}
