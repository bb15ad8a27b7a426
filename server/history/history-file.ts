import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, rethrowIfBug } from "../expected-error";
import { Database } from "./database";
import { type Fault, type Outcome, setAside } from "./faults";
import { APPLICATION_ID, alteredIn, MIGRATIONS, migrate, versionOf } from "./schema";

const failure = (code: string, message: string) => Object.assign(new Error(message), { code });

function kindOf(error: unknown): Fault["kind"] {
  const { code = "" } = error as { code?: string };
  // SQLite checks the file's structure, and not what its rows hold.
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code) || error instanceof SyntaxError) return "damaged";
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return "locked";
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return "full";
  return code === "NEWER" ? "newer" : "unwritable";
}

/**
 * The history's file. It has a rollback journal and no WAL, so that it is whole in one file, can be read in a read-only
 * folder, and works on network volumes.
 */
export class HistoryFile {
  private open?: { database: Database; inode: number };
  private checkedInode?: number;
  /** Rises when the file is opened anew, as it may then be another one. */
  generation = 0;

  /** One that is `readOnly` is never made, migrated or set aside. */
  constructor(
    readonly path: string,
    private readonly readOnly = false,
  ) {}

  attempt<T>(work: (database: Database) => T): Outcome<T> {
    let inode: number | undefined;
    try {
      // Another console may have set it aside, or a user may have deleted it.
      if (this.open && this.open.inode !== this.inode()) this.close();
      if (!this.open && !this.readOnly) this.create();
      inode = statSync(this.path).ino;
      return { value: work(this.open?.database ?? this.connect(inode)) };
    } catch (error) {
      rethrowIfBug(error);
      const [kind, detail] = [kindOf(error), messageOf(error)];
      if (kind === "damaged" && !this.readOnly) {
        this.close();
        // Another console may have put a new file in its place just now.
        return { fault: this.inode() === inode ? setAside(this.path, detail) : { kind: "locked", detail } };
      }
      // A folder or a file that was read-only when it was opened stays so for that connection.
      if (kind === "unwritable") this.disconnect();
      return { fault: { kind, detail } };
    }
  }

  private close(): void {
    this.disconnect();
    this.checkedInode = undefined;
    this.generation++;
  }

  private disconnect(): void {
    this.open?.database.close();
    this.open = undefined;
  }

  private inode = () => statSync(this.path, { throwIfNoEntry: false })?.ino;

  /** SQLite would make it readable for all. */
  private create(): void {
    if (existsSync(this.path)) return;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    writeFileSync(this.path, "", { mode: 0o600, flag: "a" });
    this.generation++;
  }

  private connect(inode: number): Database {
    // The library does not say why it cannot open a file.
    accessSync(this.path, constants.R_OK);
    const database = new Database(this.path);
    try {
      database.reading(() => this.verify(database, inode));
      if (!this.readOnly) migrate(database);
    } catch (error) {
      database.close();
      throw error;
    }
    this.open = { database, inode };
    return database;
  }

  private verify(database: Database, inode: number): void {
    const isEmpty = database.value("SELECT count(*) FROM sqlite_schema") === 0;
    if (!isEmpty && database.value("PRAGMA application_id") !== APPLICATION_ID)
      throw failure("SQLITE_NOTADB", "it is another program's database");
    if (versionOf(database) > MIGRATIONS.length) throw failure("NEWER", String(versionOf(database)));
    // Checking a large file takes seconds, and one that cannot be written is opened again and again.
    if (this.checkedInode === inode) return;
    const verdict = database.value<string>("PRAGMA quick_check(1)");
    if (verdict !== "ok") throw failure("SQLITE_CORRUPT", String(verdict));
    const altered = alteredIn(database);
    if (altered) throw failure("SQLITE_CORRUPT", `${altered} is missing or altered`);
    this.checkedInode = inode;
  }
}
