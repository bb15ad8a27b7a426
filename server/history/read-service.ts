import { sortBy } from "es-toolkit";
import type { History, Moment } from "@/core/api/types";
import { alarmKey } from "@/core/findings/finding";
import { parseServiceKey } from "@/core/fleet/service-id";
import { changeView, leadUpTo } from "@/core/history/changes";
import { NO_COUNTS, readyMoments, sampleOf, type TimedCounts, worstSample } from "@/core/history/counts";
import { WRITER_SILENCE_MS } from "@/core/history/gaps";
import { keptText } from "@/core/history/kept-text";
import { type Alarm, onsetOf } from "@/core/history/onsets";
import { type AskedPeriod, type Period, periodOf } from "@/core/history/period";
import { thinSeries, trimMoments } from "@/core/history/thin";
import type { Database } from "./database";
import { diffsIn } from "./diffs";
import type { Present } from "./read-fleet";
import { changesIn, cutoffOf, gapsIn, runsIn, textOf, turnsIn } from "./rows";
import { type Sight, seenThrough } from "./sight";

const MAX_MOMENTS = 200;
const MAX_CHANGES = 100;

export interface ServiceQuery extends AskedPeriod {
  service: string;
  /** Its present root causes. */
  alarms: Alarm[];
}

/** `hidden` names a member of the service that the user may not see. The history then has nothing but changes. */
export type ServiceHistory = Omit<History, "eventsRead" | "withheld"> & { isKnown: boolean; hidden?: string };

/** The counts that held during the period. Those of one run never reach into the time after it. */
function countsIn(database: Database, service: number | undefined, { from, to }: Period, now: number): TimedCounts[] {
  const ends = new Map(runsIn(database).map((run) => [run.id, run.to]));
  const rows = database.rows<{ at: number; run: number; counts: string }>(
    `SELECT at, run, ${textOf("counts")} AS counts FROM samples WHERE service = ?1 AND at <= ?3
       AND at >= ifnull((SELECT max(at) FROM samples WHERE service = ?1 AND at <= ?2), 0) ORDER BY at`,
    service,
    from,
    to,
  );
  const series = rows.flatMap(({ at, run, counts }, index) => {
    const [next, end] = [rows[index + 1], Math.max(at, ends.get(run) ?? at)];
    const holds = next ? next.run === run : end >= to || now - end <= WRITER_SILENCE_MS;
    return [{ at, counts: JSON.parse(counts) }, ...(holds || end >= to ? [] : [{ at: end, counts: NO_COUNTS }])];
  });
  const first = Math.max(
    0,
    series.findLastIndex(({ at }) => at <= from),
  );
  return series.slice(first).map(({ at, counts }) => ({ at: Math.max(at, from), counts }));
}

const momentsIn = (database: Database, service: number | undefined, { from, to }: Period): Moment[] =>
  database
    .rows<Moment & { text: string }>(
      `SELECT at, source, state, ${textOf("text")} AS text FROM moments WHERE service = ? AND at BETWEEN ? AND ? ORDER BY at, id`,
      service,
      from,
      to,
    )
    .map((row) => ({ ...row, text: keptText(row.text) }));

export function readServiceHistory(
  database: Database,
  query: ServiceQuery,
  sight: Sight,
  { now, pending }: Present,
): ServiceHistory {
  const asked = periodOf(query, now);
  const id = database.value<number>("SELECT id FROM services WHERE key = ?", query.service) ?? 0;
  const beginnings = query.alarms.flatMap((alarm) => {
    const row = database.row<{ at: number; atLeast: number }>(
      "SELECT at, at_least AS atLeast FROM moments WHERE service = ? AND alarm = ? ORDER BY id DESC LIMIT 1",
      id,
      alarmKey(alarm),
    );
    return row ? { alarm, at: row.at, atLeast: Boolean(row.atLeast) } : [];
  });
  const earliest = Math.min(asked.from, ...beginnings.map(({ at }) => leadUpTo(at).from));
  const seen = seenThrough(database, sight, earliest, query.service);
  const isWhole = seen.seesWhole(query.service);
  const [gaps, diffOf] = [gapsIn(database, now, pending), diffsIn(database, sight)];
  const surroundings = (period: Period) => ({
    diffOf,
    changes: seen.changes(changesIn(database, period, id)),
    counts: isWhole ? countsIn(database, id, period, now) : [],
    turns: turnsIn(database, period).filter(
      (turn) => seen.seesTurn(turn) && (!turn.cluster || seen.clustersOf(query.service).includes(turn.cluster)),
    ),
  });

  const { counts, changes: all } = surroundings(asked);
  // The engine's writes are among the Events.
  const changes = all.filter(({ action }) => action !== "engine");
  const seesEvents = seen.mayList("Event", parseServiceKey(query.service).namespace);
  const stored = isWhole ? momentsIn(database, id, asked).filter(({ source }) => seesEvents || source !== "event") : [];
  const ready = readyMoments(counts).map(({ cluster: _, fell: __, ...moment }) => moment);
  const moments = sortBy([...ready, ...stored], ["at"]);
  const since = Math.max(
    asked.from,
    Math.min(asked.to, ...[counts, moments, changes].map(([first]) => first?.at ?? Infinity)),
  );
  const period = { from: Math.min(asked.to, Math.max(since, cutoffOf(database, "detail"))), to: asked.to };
  const [shownMoments, shownChanges] = [trimMoments(moments, MAX_MOMENTS), changes.slice(-MAX_CHANGES)];
  return {
    now,
    isKnown: seen.services.has(query.service),
    hidden: seen.services.has(query.service) ? seen.hiddenIn(query.service) : undefined,
    since: period.from,
    until: period.to,
    gaps: gaps.filter(({ from, to }) => to > period.from && from < period.to),
    samples: thinSeries(
      counts.map(sampleOf),
      period,
      worstSample,
      ({ health, live }) => !health || Object.values(live).includes(null),
    ),
    moments: shownMoments,
    changes: shownChanges.map((change) => changeView(change, diffOf)),
    omitted: moments.length - shownMoments.length + changes.length - shownChanges.length,
    onsets: isWhole ? beginnings.map(({ alarm, ...began }) => onsetOf(alarm, began, gaps, surroundings)) : [],
  };
}
