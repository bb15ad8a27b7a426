import type { Gap } from "@/core/api/types";
import type { KeptChange } from "@/core/history/changes";
import type { KeptTest } from "@/core/history/entries";
import type { Episode, Spell } from "@/core/history/episode";
import { gapsBetween, type Interruption, type Run } from "@/core/history/gaps";
import { keptText } from "@/core/history/kept-text";
import type { Period } from "@/core/history/period";
import type { Turn } from "@/core/history/turns";
import type { Database, Value } from "./database";

// Rows as the types of core/history. Each `where` is SQL from the source, and values are always bound.

export const textOf = (column: string) => `(SELECT body FROM texts WHERE id = ${column})`;

type Words = Record<"title" | "cause" | "effect", string>;

export const episodesWhere = (database: Database, where: string, ...values: Value[]) =>
  database
    .rows<Episode & Words>(
      `SELECT name AS id, key, code, severity, cluster, part, is_outage AS isOutage, began_at AS beganAt,
         at_least AS atLeast, peak, ended_at AS endedAt, ending,
         ${textOf("title")} AS title, ${textOf("cause")} AS cause, ${textOf("effect")} AS effect
       FROM episodes e WHERE ${where}`,
      ...values,
    )
    .map(({ title, cause, effect, isOutage, atLeast, ...rest }) => ({
      ...rest,
      isOutage: Boolean(isOutage),
      atLeast: Boolean(atLeast),
      kept: { title, cause, effect },
    }));

/** `where` may name the episode as `e`, and the spell as `p`. */
export const spellsWhere = (database: Database, where: string, ...values: Value[]): Spell[] =>
  database
    .rows<Omit<Spell, "consumers"> & { consumers: string }>(
      `SELECT e.name AS episode, s.key AS service, p.began_at AS beganAt, p.ended_at AS endedAt, health,
         is_error AS isError, ${textOf("consumers")} AS consumers
       FROM episodes e CROSS JOIN spells p ON p.episode = e.id JOIN services s ON s.id = p.service WHERE ${where}`,
      ...values,
    )
    .map((row) => ({ ...row, isError: Boolean(row.isError), consumers: JSON.parse(row.consumers) }));

export const turnsIn = (database: Database, { from, to }: Period): Turn[] =>
  database
    .rows<Turn & { text: string }>(
      `SELECT at, aspect, cluster, problem, state, ${textOf("text")} AS text FROM turns
       WHERE at BETWEEN ? AND ? ORDER BY at, rowid`,
      from,
      to,
    )
    .map((row) => ({ ...row, text: keptText(row.text) }));

/** The condition on `event` lets SQLite use the index that leaves out most moments. */
export const testsIn = (database: Database, { from, to }: Period): KeptTest[] =>
  database
    .rows<KeptTest & { text: string }>(
      `SELECT m.id, at, state, ${textOf("text")} AS text, s.key AS service
       FROM moments m INDEXED BY moments_by_event JOIN services s ON s.id = m.service
       WHERE event IS NOT NULL AND source = 'traffic' AND at BETWEEN ? AND ? ORDER BY at, m.id`,
      from,
      to,
    )
    .map((row) => ({ ...row, text: keptText(row.text) }));

/** What a console noted of its own write outranks what the object shows, unless that is a plain edit. */
export const changesIn = (database: Database, { from, to }: Period, service?: number): KeptChange[] =>
  database
    .rows<Omit<KeptChange, "object" | "services"> & KeptChange["object"] & { services: string }>(
      `SELECT c.id, c.at, at_latest AS atLatest, verb, kind, namespace, name, manager, note,
         coalesce(nullif(w.action, 'edit'), c.action) AS action,
         coalesce(w.user, c.user) AS user, coalesce(w.target, c.target) AS target,
         (SELECT json_group_array(key) FROM changed_services JOIN services s ON s.id = service WHERE change = c.id) AS services
       FROM changes c LEFT JOIN own_writes w ON w.revision = c.revision
       WHERE c.at BETWEEN ?1 AND ?2
         AND (?3 IS NULL OR EXISTS (SELECT 1 FROM changed_services WHERE change = c.id AND service = ?3))
       ORDER BY c.at, c.id`,
      from,
      to,
      service,
    )
    .map(({ kind, namespace, name, services, atLatest, ...rest }) => ({
      ...rest,
      atLatest: Boolean(atLatest) || undefined,
      object: { kind, namespace, name },
      services: JSON.parse(services),
    }));

export const runsIn = (database: Database) =>
  database.rows<Run>('SELECT id, after, began_at AS "from", alive_at AS "to" FROM runs ORDER BY id');

export const gapsIn = (database: Database, now: number, pending: Interruption): Gap[] =>
  gapsBetween(
    database.rows<Period>('SELECT began_at AS "from", ended_at AS "to" FROM sights'),
    runsIn(database),
    now,
    pending,
  );

/** Counts and the timelines of services are `detail`, and give way before `all` the rest. */
export type Tier = "detail" | "all";

/** Nothing of the tier is kept from before this. */
export const cutoffOf = (database: Database, tier: Tier) =>
  database.value<number>("SELECT at FROM cutoffs WHERE tier = ?", tier) ?? 0;

export const beginningOf = (database: Database) =>
  database.value<number>("SELECT coalesce((SELECT min(began_at) FROM sights), (SELECT min(began_at) FROM runs))");

export const hasSeenFleet = (database: Database) => database.row("SELECT 1 FROM sights LIMIT 1") !== undefined;
