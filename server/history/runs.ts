import { type Interruption, WRITER_SILENCE_MS } from "@/core/history/gaps";
import { groupBy } from "@/core/util/collections";
import type { Database } from "./database";
import type { Known, Past } from "./records";
import { episodesWhere, spellsWhere } from "./rows";

// Only the latest run writes what it sees. Another console on the same folder reads that, and takes over when it ends.

const latestRun = (database: Database) =>
  database.row<{ id: number; aliveAt: number; ended: number }>(
    "SELECT id, alive_at AS aliveAt, ended FROM runs ORDER BY id DESC LIMIT 1",
  );

/** `ours` is the run that this process had before, if it had one. */
export function hasOtherWriter(database: Database, now: number, ours?: number): boolean {
  const last = latestRun(database);
  // The clock may have been set back.
  return last !== undefined && last.id !== ours && !last.ended && Math.abs(now - last.aliveAt) <= WRITER_SILENCE_MS;
}

export function beginRun(database: Database, now: number, after: Interruption): Past {
  const spells = groupBy(spellsWhere(database, "e.ended_at IS NULL AND p.ended_at IS NULL"), ({ episode }) => episode);
  const known = (sort: keyof Known) =>
    new Map(
      database
        .rows<{ key: string; value: string }>("SELECT key, value FROM last_known WHERE sort = ?", sort)
        .map(({ key, value }) => [key, JSON.parse(value)]),
    );
  return {
    run: database.run("INSERT INTO runs (after, began_at, alive_at) VALUES (?, ?, ?)", after, now, now),
    lastSeenAt: database.value<number>("SELECT max(ended_at) FROM sights"),
    unfinished: episodesWhere(database, "e.ended_at IS NULL").map(({ kept: _, ...episode }) => ({
      episode,
      spells: spells.get(episode.id) ?? [],
    })),
    known: { timeline: known("timeline"), object: known("object"), turn: known("turn") },
  };
}

/** Returns false if another run has taken over. */
export function renewRun(database: Database, run: number, aliveAt: number, ended: boolean): boolean {
  if (latestRun(database)?.id !== run) return false;
  database.run("UPDATE runs SET alive_at = ?, ended = ? WHERE id = ?", aliveAt, ended, run);
  return true;
}
