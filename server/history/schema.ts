import { Database } from "./database";

/** "FRLD". It tells our file from any other of SQLite's. */
export const APPLICATION_ID = 0x46524c44;

/**
 * The file's version is the number of these that it has had. Add one for each change, and never edit one that was
 * released. Times are epoch milliseconds.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, after TEXT NOT NULL, began_at INTEGER NOT NULL, alive_at INTEGER NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0);
  CREATE TABLE sights (began_at INTEGER PRIMARY KEY, ended_at INTEGER NOT NULL);
  CREATE TABLE cutoffs (tier TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE last_known (sort TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (sort, key));
  CREATE TABLE texts (id INTEGER PRIMARY KEY, body TEXT NOT NULL UNIQUE);

  CREATE TABLE services (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, export_namespace TEXT);
  CREATE TABLE members (
    service INTEGER NOT NULL, cluster TEXT NOT NULL, left_at INTEGER, PRIMARY KEY (service, cluster)) WITHOUT ROWID;
  CREATE TABLE samples (
    service INTEGER NOT NULL, at INTEGER NOT NULL, run INTEGER NOT NULL, counts INTEGER NOT NULL,
    PRIMARY KEY (service, at)) WITHOUT ROWID;
  CREATE TABLE moments (
    id INTEGER PRIMARY KEY, service INTEGER NOT NULL, at INTEGER NOT NULL, source TEXT NOT NULL, state TEXT NOT NULL,
    text INTEGER NOT NULL, alarm TEXT, at_least INTEGER, event TEXT);
  CREATE INDEX moments_by_service ON moments (service, at);
  CREATE UNIQUE INDEX moments_by_event ON moments (service, event) WHERE event IS NOT NULL;

  CREATE TABLE episodes (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, key TEXT NOT NULL, code TEXT NOT NULL, severity TEXT NOT NULL,
    cluster TEXT, part TEXT, is_outage INTEGER NOT NULL, began_at INTEGER NOT NULL, at_least INTEGER NOT NULL,
    peak INTEGER NOT NULL, ended_at INTEGER, ending TEXT, title INTEGER, cause INTEGER, effect INTEGER);
  CREATE INDEX episodes_by_end ON episodes (ended_at);
  CREATE TABLE spells (
    episode INTEGER NOT NULL, service INTEGER NOT NULL, began_at INTEGER NOT NULL, ended_at INTEGER,
    health TEXT NOT NULL, is_error INTEGER NOT NULL, consumers INTEGER NOT NULL,
    PRIMARY KEY (episode, service, began_at)) WITHOUT ROWID;
  CREATE TABLE turns (
    at INTEGER NOT NULL, aspect TEXT NOT NULL, cluster TEXT, problem TEXT NOT NULL, state TEXT NOT NULL,
    text INTEGER NOT NULL);
  CREATE INDEX turns_by_time ON turns (at);

  CREATE TABLE changes (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, at_latest INTEGER NOT NULL, verb TEXT NOT NULL, kind TEXT NOT NULL,
    namespace TEXT, name TEXT NOT NULL, revision TEXT, manager TEXT, action TEXT NOT NULL, user TEXT, target TEXT,
    note TEXT, before INTEGER, after INTEGER);
  CREATE INDEX changes_by_time ON changes (at);
  CREATE TABLE changed_services (
    change INTEGER NOT NULL, service INTEGER NOT NULL, PRIMARY KEY (change, service)) WITHOUT ROWID;
  CREATE TABLE own_writes (
    revision TEXT PRIMARY KEY, at INTEGER NOT NULL, action TEXT NOT NULL, user TEXT NOT NULL, target TEXT) WITHOUT ROWID;
  `,
];

export const versionOf = (database: Database) => database.value<number>("PRAGMA user_version") ?? 0;

/** All steps are one transaction, so a file is never left between two versions. */
export function migrate(database: Database, migrations = MIGRATIONS): void {
  if (versionOf(database) >= migrations.length) return;
  // It takes effect only in a new file, and lets the file shrink when old rows go.
  database.script("PRAGMA auto_vacuum = INCREMENTAL");
  database.writing(() => {
    // Another console may have got there first.
    const version = versionOf(database);
    if (version >= migrations.length) return;
    for (const migration of migrations.slice(version)) database.script(migration);
    database.script(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
  });
}

/** The name of a table or an index that is not as its version has it. SQLite's own check passes a misspelt column. */
export function alteredIn(database: Database): string | undefined {
  const schemaOf = (each: Database) => each.rows<{ name: string; sql?: string }>("SELECT name, sql FROM sqlite_schema");
  const model = new Database(":memory:");
  migrate(model, MIGRATIONS.slice(0, versionOf(database)));
  const [wanted, found] = [schemaOf(model), schemaOf(database)];
  model.close();
  return wanted.find(({ name, sql }) => !found.some((each) => each.name === name && each.sql === sql))?.name;
}
