import { maxBy, uniq, uniqBy } from "es-toolkit";
import type { FleetHistory } from "@/core/api/types";
import { parseServiceKey } from "@/core/fleet/service-id";
import { leadUpTo } from "@/core/history/changes";
import { entriesOf, type SeenEpisode } from "@/core/history/entries";
import { type HistoryFilters, narrow } from "@/core/history/filters";
import type { Interruption } from "@/core/history/gaps";
import { keptText } from "@/core/history/kept-text";
import { type AskedPeriod, type Period, periodOf } from "@/core/history/period";
import { stripOf } from "@/core/history/strip";
import { STALLED } from "@/core/problems/stalled-collection";
import { groupBy, sortedUnique } from "@/core/util/collections";
import type { Database } from "./database";
import { diffsIn } from "./diffs";
import {
  beginningOf,
  changesIn,
  cutoffOf,
  episodesWhere,
  gapsIn,
  hasSeenFleet,
  spellsWhere,
  testsIn,
  turnsIn,
} from "./rows";
import { namesIn, type Seen, type Sight, seenThrough } from "./sight";

export interface FleetQuery extends AskedPeriod, HistoryFilters {
  limit?: number;
  /** At most this many services and changes of each entry. */
  services?: number;
}

/** What the reader knows besides the file. */
export interface Present {
  now: number;
  /** Why nothing is being recorded, if that is so. */
  pending: Interruption;
}

const OVERLAPS = "(e.ended_at IS NULL OR e.ended_at >= ?1) AND e.began_at <= ?2";

type Stored = ReturnType<typeof episodesWhere>[number];

/** The words and the extent of a problem tell of all its services, so a user who sees only some gets only their part. */
function asSeen(
  { kept, ...episode }: Stored,
  all: SeenEpisode["spells"],
  seen: Seen,
  { hidden, listsClusters }: Sight,
) {
  const { isOutage, cluster, code } = episode;
  const spells = all.filter(({ service }) => seen.seesWhole(service));
  const isHidden = cluster !== undefined && hidden.includes(cluster);
  const standsAlone =
    isOutage &&
    episode.key !== STALLED &&
    (!cluster || (listsClusters && !(isHidden && code === "cluster-unreadable")));
  if (!standsAlone && spells.length === 0) return [];
  const isWhole = spells.length === all.length && !isHidden && (standsAlone || !isOutage);
  const part = { ...episode, spells, title: keptText(kept.title) };
  if (isWhole) return { ...part, cause: keptText(kept.cause), effect: keptText(kept.effect) };
  if (standsAlone) return { ...part, cause: isHidden ? undefined : keptText(kept.cause) };
  const endedAt = maxBy(spells, (spell) => spell.endedAt ?? Infinity)?.endedAt;
  return {
    ...part,
    endedAt,
    beganAt: spells.reduce((earliest, { beganAt }) => Math.min(earliest, beganAt), Infinity),
    // Nothing is stored of how it ended for these services alone.
    ending: endedAt === undefined ? undefined : endedAt === episode.endedAt ? episode.ending : ("left" as const),
    severity: spells.some(({ isError }) => isError) ? ("error" as const) : ("warning" as const),
  };
}

/** The changes of a range, and those that led up to each of its problems, however long before the range it began. */
function changesAround(database: Database, { from, to }: Period, episodes: Stored[]) {
  const earlier = uniq(episodes.map(({ beganAt }) => beganAt).filter((beganAt) => beganAt < from));
  const periods = [...earlier.map((beganAt) => leadUpTo(beganAt)), { from: leadUpTo(from).from, to }];
  return uniqBy(
    periods.flatMap((period) => changesIn(database, period)),
    ({ id }) => id,
  );
}

export function readFleetHistory(
  database: Database,
  query: FleetQuery,
  sight: Sight,
  { now, pending }: Present,
): FleetHistory {
  const asked = periodOf(query, now);
  const beginning = Math.max(beginningOf(database) ?? now, cutoffOf(database, "all"));
  const period: Period = { from: Math.min(Math.max(asked.from, beginning), asked.to), to: asked.to };
  const stored = episodesWhere(database, OVERLAPS, asked.from, asked.to);
  const spells = groupBy(spellsWhere(database, OVERLAPS, asked.from, asked.to), ({ episode }) => episode);
  // A problem is shown whole, also where it reaches out of the range.
  const earliest = stored.reduce((time, { beganAt }) => Math.min(time, beganAt), asked.from);
  const around = { from: leadUpTo(earliest).from, to: now };
  const seen = seenThrough(database, sight, around.from);
  const gaps = gapsIn(database, now, pending);
  const happenings = narrow(
    {
      now,
      gaps,
      episodes: stored.flatMap((episode) => asSeen(episode, spells.get(episode.id) ?? [], seen, sight)),
      turns: turnsIn(database, around).filter(seen.seesTurn),
      changes: seen.changes(changesAround(database, asked, stored)),
      tests: testsIn(database, asked).filter(({ service }) => seen.seesWhole(service)),
      diffOf: diffsIn(database, sight),
    },
    query,
    (service, cluster) => seen.clustersOf(service).includes(cluster),
  );
  const entries = entriesOf(happenings, asked).filter(({ type }) => !query.type || type === query.type);
  const within = gaps.filter(({ from, to }) => to > period.from && from < period.to);
  return {
    ...period,
    now,
    gaps: within,
    entries: entries.slice(0, query.limit).map(({ entry }) => entry(query.services)),
    total: entries.length,
    strip:
      asked.to < beginning || !hasSeenFleet(database)
        ? []
        : stripOf(
            happenings.episodes.flatMap((episode) => episode.spells),
            within,
            period,
          ),
    namespaces: sortedUnique([...seen.services.keys()].map((key) => parseServiceKey(key).namespace)),
    clusters: sight.listsClusters
      ? namesIn(database).clusters
      : sortedUnique([...seen.services.keys()].filter(seen.seesWhole).flatMap(seen.clustersOf)),
  };
}
