import Libsql from "libsql";
import { getOrCreate } from "@/core/util/collections";

export type Value = string | number | boolean | null | undefined;

/** Long enough for another console's write. It holds up only the history's own process. */
const BUSY_MS = 500;

/** The library takes neither booleans nor undefined. */
const bindable = (values: Value[]) =>
  values.map((value) => (typeof value === "boolean" ? Number(value) : (value ?? null)));

/** A connection to SQLite. */
export class Database {
  private readonly connection: Libsql.Database;
  /** The library frees a statement only when it is collected, so each is prepared once. */
  private readonly statements = new Map<string, Libsql.Statement>();

  constructor(path: string) {
    this.connection = new Libsql(path, { timeout: BUSY_MS });
  }

  script = (sql: string) => void this.connection.exec(sql);

  /** Returns the id of the row that it inserted, if it did. */
  run = (sql: string, ...values: Value[]) => Number(this.prepared(sql).run(bindable(values)).lastInsertRowid);

  /** A column that is NULL is left out of its row. */
  rows<Row>(sql: string, ...values: Value[]): Row[] {
    const rows = this.prepared(sql).all(bindable(values)) as Record<string, unknown>[];
    for (const row of rows) for (const column in row) if (row[column] === null) row[column] = undefined;
    return rows as Row[];
  }

  /** It reads to the end, because the library's own `get` keeps the file locked. */
  row = <Row>(sql: string, ...values: Value[]): Row | undefined => this.rows<Row>(sql, ...values)[0];

  value = <T>(sql: string, ...values: Value[]) =>
    Object.values(this.row<object>(sql, ...values) ?? {})[0] as T | undefined;

  /** Both sorts of transaction take their lock at once, so that no statement is left waiting half way. */
  reading = <T>(work: () => T) => this.within("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1", work);

  writing = <T>(work: () => T) => this.within("BEGIN IMMEDIATE", work);

  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private within<T>(begin: string, work: () => T): T {
    try {
      this.script(begin);
      const result = work();
      this.script("COMMIT");
      return result;
    } finally {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (this.connection.inTransaction) this.script("ROLLBACK");
    }
  }

  private prepared = (sql: string) => getOrCreate(this.statements, sql, () => this.connection.prepare(sql));
}
