import type { Interruption } from "@/core/history/gaps";
import { inLanguage } from "@/core/language/text";
import { languageFor } from "../language/languages";
import { Database } from "./database";
import type { Fault, Outcome } from "./faults";
import { HistoryFile } from "./history-file";
import { isNearlyFull, type Limits, prune } from "./pruning";
import { type FleetQuery, type Present, readFleetHistory } from "./read-fleet";
import { readServiceHistory, type ServiceQuery } from "./read-service";
import type { HistoryRecord, Past } from "./records";
import { beginningOf } from "./rows";
import { beginRun, hasOtherWriter, renewRun } from "./runs";
import { migrate } from "./schema";
import { namesIn, type Sight } from "./sight";
import { writeRecords } from "./writing";

export interface KeeperSettings extends Limits {
  path: string;
  readOnly?: boolean;
}

const MEMORY_BYTES = 32 * 2 ** 20;
/** The retention is applied this often at most, or ten times in its length if that is short. */
const PRUNE_MS = 3_600_000;
/** If pruning cannot make room, it is not tried again at once. */
const PRUNE_REST_MS = 30_000;

export interface Beginning {
  /** Absent if no new run has begun. */
  past?: Past;
  fault?: Fault;
  /** What is recorded and read is in memory, as there is no file to read. */
  inMemory?: boolean;
}

/** All that is done with the history's file. It runs in a process of its own, so a slow disk never holds up the console. */
export class Keeper {
  private readonly file: HistoryFile;
  private memory?: Database;
  private run?: { id: number; generation: number };
  private prunedAt = 0;

  constructor(private readonly settings: KeeperSettings) {
    this.file = new HistoryFile(settings.path, settings.readOnly);
  }

  /** Begins a run, unless another console is writing. */
  begin = (now: number, after: Interruption): Beginning => {
    const { file } = this;
    const isTaken = (database: Database) => hasOtherWriter(database, now, this.runInFile());
    const { value: past, fault } = file.attempt((database) =>
      // A console that stands by takes no write lock.
      database.reading(() => isTaken(database))
        ? undefined
        : database.writing(() => (isTaken(database) ? undefined : beginRun(database, now, after))),
    );
    if (!fault) {
      this.memory?.close();
      this.memory = undefined;
      this.run = past && { id: past.run, generation: file.generation };
      this.prunedAt = 0;
      return { past, inMemory: false };
    }
    if (this.memory || fault.kind === "damaged") return { fault, inMemory: this.memory !== undefined };
    // Last night's history is worth more than a timeline of the present.
    if (file.attempt((database) => database.reading(() => beginningOf(database))).value)
      return { fault, inMemory: false };
    const memory = new Database(":memory:");
    migrate(memory);
    const inMemory = memory.writing(() => beginRun(memory, now, after));
    [this.memory, this.run] = [memory, { id: inMemory.run, generation: -1 }];
    return { past: inMemory, fault, inMemory: true };
  };

  /** Writes what the run saw until `aliveAt`. The value is false, and nothing is written, if the run is over. */
  write = (records: HistoryRecord[], aliveAt: number, ended = false): Outcome<boolean> =>
    this.use((database) =>
      database.writing(() => {
        const run = this.memory ? this.run?.id : this.runInFile();
        if (run === undefined || !renewRun(database, run, aliveAt, ended)) return false;
        writeRecords(database, run, records);
        return true;
      }),
    );

  /** Writes what a console did itself. Any console may, whether or not it has the run. */
  note = (records: HistoryRecord[]) =>
    this.use((database) => database.writing(() => writeRecords(database, undefined, records)));

  tidy = (now: number) =>
    this.use((database) => {
      const limits = { ...this.settings, ...(this.memory && { maxBytes: MEMORY_BYTES }) };
      const restedMs = Math.abs(now - this.prunedAt);
      const isDue =
        restedMs >= Math.min(PRUNE_MS, limits.retentionMs / 10) ||
        (restedMs >= PRUNE_REST_MS && database.reading(() => isNearlyFull(database, limits)));
      if (!isDue) return;
      this.prunedAt = now;
      prune(database, now, limits);
    });

  names = () => this.read(namesIn);

  fleet = (query: FleetQuery, sight: Sight, present: Present, language: string) =>
    this.read((database) => inLanguage(readFleetHistory(database, query, sight, present), languageFor(language)));

  service = (query: ServiceQuery, sight: Sight, present: Present, language: string) =>
    this.read((database) => inLanguage(readServiceHistory(database, query, sight, present), languageFor(language)));

  /** A run's id means nothing in another file than the one that it began in. */
  private runInFile = () => (this.run?.generation === this.file.generation ? this.run.id : undefined);

  private use = <T>(work: (database: Database) => T): Outcome<T> =>
    this.memory ? { value: work(this.memory) } : this.file.attempt(work);

  private read = <T>(work: (database: Database) => T) => this.use((database) => database.reading(() => work(database)));
}
