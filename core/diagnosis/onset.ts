import { CATALOGUE } from "../findings/catalogue";
import { alarmKey, type Finding, isFoundByTest, type Onset } from "../findings/finding";
import type { Timing } from "./timing";

const finite = (time: number | undefined) => (Number.isFinite(time) ? time : undefined);

function onsetOfNew(finding: Finding, { ages, now, watchedSince = now }: Timing): Onset | undefined {
  const { code, since, recordedAt, beganAt = now } = finding;
  if (recordedAt !== undefined) return { at: recordedAt, atLeast: false };
  const atLeast = beganAt < watchedSince || isFoundByTest(finding);
  if (ages?.watched) return { at: Math.max(beganAt, watchedSince), atLeast };
  const at = (CATALOGUE[code].datesItself && finite(since)) ?? (ages && now);
  return at === undefined ? undefined : { at, atLeast: true };
}

/** Dates each alarm. One that already stood keeps its date. */
export function withOnsets(findings: Finding[], timing: Timing): Finding[] {
  const stood = new Map(timing.past?.findings.map((finding) => [alarmKey(finding), finding.onset]));
  return findings.map((finding) =>
    finding.severity === "info"
      ? finding
      : { ...finding, onset: stood.get(alarmKey(finding)) ?? onsetOfNew(finding, timing) },
  );
}
