import { clamp } from "es-toolkit";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { parseServiceKey } from "@/core/fleet/service-id";
import { membersOf } from "@/core/flow/members";
import { countsOf, NO_COUNTS } from "@/core/history/counts";
import type { Look } from "@/core/history/look";
import {
  type KeptTimeline,
  keepTimeline,
  momentsOf,
  resumeTimeline,
  type TimelineMoment,
  type TimelineState,
} from "@/core/history/moments";
import { msg } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { trafficResult } from "@/core/report/traffic";
import { recentTests } from "@/core/traffic/standing";
import { REST_OF_SECOND_MS } from "@/core/util/time";
import { membersIn } from "../access/visibility";
import type { HistoryRecord, Past } from "./records";
import { inEveryLanguage } from "./words";

/** A service as it was last recorded in this run. */
interface Recorded {
  timeline: TimelineState;
  counts: string;
  countedAt: number;
  kept: string;
  members: string;
  /** The Events of the traffic tests that are in the timeline. */
  tests: string[];
}

/** What such a diagnosis says would hold for only a moment. */
export const isHalfRead = ({ flow: { providers, consumers }, awaitsFirstRead }: Diagnosis) =>
  awaitsFirstRead ||
  [providers, consumers].some((members) => members.some(({ unreadable }) => unreadable?.why === "loading"));

/** Turns each service's diagnoses into its counts and its timeline. */
export class ServiceTracker {
  private readonly recorded = new Map<string, Recorded>();
  /** The timelines of earlier runs, until their services are seen again. */
  private readonly carried: Map<string, KeptTimeline>;

  constructor(
    past: Past,
    private readonly record: (record: HistoryRecord) => void,
  ) {
    this.carried = past.known.timeline;
  }

  see(service: string, diagnosis: Diagnosis, now: number): void {
    const last = this.recorded.get(service);
    const carried = this.carried.get(service);
    this.carried.delete(service);
    const before = last?.timeline ?? (carried && resumeTimeline(carried, now));
    const { moments, timeline } = momentsOf(before, diagnosis, now);
    const next = { counts: "", countedAt: 0, kept: "", members: "", tests: [], ...last, timeline };
    this.recorded.set(service, next);
    next.tests = this.noteTests(service, diagnosis, next.tests, now);
    const counts = JSON.stringify(countsOf(diagnosis));
    if (counts === next.counts && moments.length === 0) return;

    const [exportNamespace, clusters] = [diagnosis.flow.declaration.exported.namespace, membersIn(diagnosis)];
    const members = [exportNamespace, ...clusters].join();
    if (members !== next.members) this.record({ type: "service", service, at: now, exportNamespace, clusters });
    if (counts !== next.counts) {
      // The old counts were known only until a member was last heard.
      const lost = membersOf(diagnosis.flow).flatMap(({ unreadable: { since = 0 } = {} }) =>
        last && since > last.countedAt ? since : [],
      );
      next.countedAt = Math.max(next.countedAt + 1, Math.min(now, ...lost));
      this.record({ type: "sample", service, at: next.countedAt, counts });
    }
    for (const moment of moments) this.note(service, moment);
    const kept = moments.length > 0 ? JSON.stringify(keepTimeline(timeline)) : next.kept;
    if (kept !== next.kept) this.record({ type: "known", sort: "timeline", key: service, json: kept });
    Object.assign(next, { counts, kept, members });
  }

  /** A test that an earlier run recorded is written again, and takes the place of that row. */
  private noteTests(service: string, { flow }: Diagnosis, noted: string[], now: number): string[] {
    return recentTests(flow).map(({ test, at, event: { name, uid = name } }) => {
      if (noted.includes(uid)) return uid;
      const { state, summary } = trafficResult(test, at);
      const text = sentences(summary, msg("{user} ran the test.", { user: test.by }));
      this.note(service, { at: clamp(now, at, at + REST_OF_SECOND_MS), source: "traffic", state, text }, uid);
      return uid;
    });
  }

  /** Nothing is left of the service, if it ever existed. */
  lose(service: string, at: number): void {
    const last = this.recorded.get(service);
    if (!last && !this.carried.has(service)) return;
    const text = last ? msg("Nothing is left of it.") : msg("It was gone when Fairlead looked again.");
    this.note(service, { at, source: "change", state: "waiting", text });
    if (last)
      this.record({ type: "sample", service, at: Math.max(at, last.countedAt + 1), counts: JSON.stringify(NO_COUNTS) });
    this.record({ type: "service", service, at, clusters: [] });
    this.record({ type: "known", sort: "timeline", key: service });
    this.recorded.delete(service);
    this.carried.delete(service);
  }

  note = (service: string, moment: TimelineMoment, event?: string) =>
    this.record({ type: "moment", service, ...moment, text: inEveryLanguage(moment.text), event });

  observe({ loading, hubProblem, covers, diagnosisOf, now }: Look): void {
    if (loading || hubProblem) return;
    for (const service of this.carried.keys())
      if (covers(parseServiceKey(service).namespace) && !diagnosisOf(service)) this.lose(service, now);
  }
}
