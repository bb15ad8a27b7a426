import type { Diagnosis } from "../diagnosis/diagnose";
import { affects, isFoundByTest, isInconclusive, shareConsumer } from "../findings/finding";
import { parseServiceKey } from "../fleet/service-id";
import { type Declaration, isDeclared } from "../flow/declaration";
import { isMemberOutage } from "../problems/cause";
import { isFault } from "../report/cluster-verdict";
import { passFrom } from "../traffic/standing";
import type { Ending, Episode, Spell } from "./episode";
import type { Look } from "./look";

/** Two clusters' clocks and watches may differ by this much on what came first. */
const SLACK_MS = 5000;

const memberOf = ({ cluster }: Episode, { clusters }: Look) =>
  clusters.find(({ role, name }) => role === "member" && name === cluster);

/** Whether the absence of a problem proves nothing now. Without an episode, it answers for all. */
export function isOutOfSight(look: Look, episode?: Episode): boolean {
  if (look.hubProblem) return true;
  // The control plane answers again before the rest has been read.
  if (look.loading) return episode?.part !== "apiserver";
  const member = episode && isMemberOutage(episode) ? memberOf(episode, look) : undefined;
  return member !== undefined && (member.recordUnread !== undefined || (!!member.problem && isFault(member.problem)));
}

const standingsOf = ({ standings }: Diagnosis, { consumers }: Spell) =>
  [...standings].flatMap(([outlet, standing]) =>
    consumers.length === 0 || consumers.includes(outlet) ? standing : [],
  );

/** Whether the consumers that felt a problem cannot be judged now. */
function isInDoubt(diagnosis: Diagnosis, spell: Spell): boolean {
  const { consumers } = spell;
  return (
    standingsOf(diagnosis, spell).some(({ health, held }) => health === "unknown" || held) ||
    diagnosis.findings.some(
      (finding) =>
        isInconclusive(finding) && (consumers.length === 0 || consumers.some((each) => affects(finding, each))),
    )
  );
}

/** A fault cannot be seen to be gone while another keeps all of its consumers broken, or a newer one stands in its way. */
function mayBeHidden(diagnosis: Diagnosis, spell: Spell): boolean {
  const felt = standingsOf(diagnosis, spell);
  return (
    (felt.length > 0 && felt.every(({ health }) => health === "broken")) ||
    diagnosis.findings.some(
      (finding) =>
        finding.severity === "error" &&
        finding.rootCause &&
        (finding.onset?.at ?? Infinity) > spell.beganAt + SLACK_MS &&
        shareConsumer(spell, finding),
    )
  );
}

const isStaying = (declaration: Declaration) =>
  isDeclared(declaration) && !declaration.objects.some(({ metadata }) => metadata.deletionTimestamp);

/**
 * How a problem that is no longer listed has ended. `spells` are of the services that it touched last, and `heirs` the problem
 * that took over each of them, if one did. Only `cleared` claims a recovery.
 */
export function endingOf(episode: Episode, spells: Spell[], heirs: (Episode | undefined)[], look: Look): Ending {
  if (isMemberOutage(episode)) return memberOf(episode, look) ? "cleared" : "deleted";
  if (episode.isOutage && episode.key === episode.part)
    return look.karmada.some(({ part, status }) => part === episode.part && status !== "up")
      ? "unconfirmed"
      : "cleared";
  const explains = (heir?: Episode) => heir?.isOutage && heir.beganAt <= episode.beganAt + SLACK_MS;
  if (heirs.length > 0 && heirs.every(explains)) return "absorbed";
  if (heirs.some(Boolean)) return "replaced";
  if (!spells.every(({ service }) => look.covers(parseServiceKey(service).namespace))) return "unconfirmed";
  const left = spells.flatMap((spell) => {
    const diagnosis = look.diagnosisOf(spell.service);
    return diagnosis ? { spell, diagnosis } : [];
  });
  if (left.some(({ diagnosis, spell }) => isInDoubt(diagnosis, spell))) return "unconfirmed";
  // What a deleted service left behind is cured by going.
  if (episode.code === "orphaned-objects" || spells.length === 0) return "cleared";
  const staying = left.filter(({ diagnosis }) => isStaying(diagnosis.flow.declaration));
  if (staying.length === 0) return "deleted";
  if (isFoundByTest(episode))
    return staying.every(({ diagnosis, spell }) => passFrom(diagnosis.flow, spell.consumers))
      ? "cleared"
      : "unconfirmed";
  return staying.every(({ diagnosis, spell }) => mayBeHidden(diagnosis, spell)) ? "replaced" : "cleared";
}
