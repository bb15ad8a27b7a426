import type { Database } from "./database";
import { beginningOf, cutoffOf, type Tier } from "./rows";

export interface Limits {
  retentionMs: number;
  maxBytes: number;
}

/** Pruning starts below the limit, so that the writes until the next check still fit. */
const FULL = 0.9;
/** It then goes on to this share, so that it is not needed again at once. */
const ROOMY = 0.75;
/** The counts of so recent a stretch outrank older problems. */
const RECENT_MS = 86_400_000;
const STEPS = 10;

/** A sample holds until the next, so the last one before the cutoff moves up to it, if its run was still alive then. */
const DETAIL = [
  `INSERT OR IGNORE INTO samples SELECT service, ?1, run, counts FROM
     (SELECT service, max(at), run, counts FROM samples WHERE at < ?1 GROUP BY service)
   WHERE run IN (SELECT id FROM runs WHERE alive_at >= ?1)
     AND service IN (SELECT s.id FROM services s JOIN last_known k ON k.sort = 'timeline' AND k.key = s.key
                     UNION SELECT service FROM samples WHERE at >= ?1)`,
  "DELETE FROM samples WHERE at < ?1",
  "DELETE FROM moments WHERE at < ?1",
];

/** A problem that is still open stays whole. The last sight and run stay, as they tell where the next gap begins. */
const ALL = [
  "DELETE FROM spells WHERE episode IN (SELECT id FROM episodes WHERE ended_at < ?1)",
  "DELETE FROM episodes WHERE ended_at < ?1",
  "DELETE FROM turns WHERE at < ?1",
  "DELETE FROM changed_services WHERE change IN (SELECT id FROM changes WHERE at < ?1)",
  "DELETE FROM changes WHERE at < ?1",
  "DELETE FROM own_writes WHERE at < ?1",
  "DELETE FROM sights WHERE began_at < (SELECT max(began_at) FROM sights WHERE began_at <= ?1)",
  "DELETE FROM runs WHERE id < (SELECT max(id) FROM runs WHERE began_at <= (SELECT min(began_at) FROM sights)) AND alive_at < ?1",
  // Who may see a spell depends on the service's clusters at that time.
  "DELETE FROM members WHERE left_at < ?1 AND service NOT IN (SELECT service FROM spells)",
];

const UNUSED = `
  DELETE FROM services WHERE id NOT IN (
    SELECT service FROM samples UNION SELECT service FROM moments UNION SELECT service FROM spells
    UNION SELECT service FROM changed_services UNION SELECT service FROM members);
  DELETE FROM texts WHERE id NOT IN (
    SELECT counts FROM samples UNION SELECT text FROM moments UNION SELECT consumers FROM spells
    UNION SELECT text FROM turns UNION SELECT ifnull(before, 0) FROM changes UNION SELECT ifnull(after, 0) FROM changes
    UNION SELECT ifnull(title, 0) FROM episodes UNION SELECT ifnull(cause, 0) FROM episodes
    UNION SELECT ifnull(effect, 0) FROM episodes)`;

function dropBefore(database: Database, tier: Tier, at: number): void {
  database.writing(() => {
    for (const each of tier === "all" ? (["detail", "all"] as const) : [tier]) {
      if (cutoffOf(database, each) >= at) continue;
      for (const statement of each === "all" ? ALL : DETAIL) database.run(statement, at);
      database.run("REPLACE INTO cutoffs VALUES (?, ?)", each, at);
    }
    database.script(UNUSED);
    database.rows("PRAGMA incremental_vacuum");
  });
}

const bytesOf = (database: Database) =>
  database.value<number>("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") ?? 0;

export const isNearlyFull = (database: Database, { maxBytes }: Limits) => bytesOf(database) > FULL * maxBytes;

/** Drops what is past the retention. If the file is still too large, the oldest counts go, and then the oldest of all. */
export function prune(database: Database, now: number, limits: Limits): void {
  const beginning = beginningOf(database) ?? now;
  if (beginning < now - limits.retentionMs) dropBefore(database, "all", now - limits.retentionMs);
  if (!isNearlyFull(database, limits)) return;
  for (const [tier, until] of [
    ["detail", now - RECENT_MS],
    ["all", now],
  ] as const) {
    const from = Math.max(beginning, cutoffOf(database, tier));
    for (let step = 1; step <= STEPS && from < until && bytesOf(database) > ROOMY * limits.maxBytes; step++)
      dropBefore(database, tier, Math.round(from + ((until - from) * step) / STEPS));
  }
}
