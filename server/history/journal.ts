import { setTimeout } from "node:timers/promises";
import { TimeoutError, withTimeout } from "es-toolkit";
import pLimit from "p-limit";
import type { Interruption } from "@/core/history/gaps";
import { msg, type Text } from "@/core/language/text";
import { sentences } from "@/core/language/words";
import { ExpectedError, messageOf } from "../expected-error";
import { log } from "../log";
import { logUnexpected } from "../unexpected";
import type { Fault, Outcome } from "./faults";
import type { Beginning } from "./keeper";
import { KeeperProcess, type ProcessSettings, type RemoteKeeper } from "./keeper-process";
import type { Present } from "./read-fleet";
import type { Recording } from "./recording";
import type { HistoryRecord, Past } from "./records";
import { describeFault } from "./words";

/** While the file cannot be written, so many records wait in memory. Past that, the history gets a gap. */
const MAX_PENDING = 100_000;
const RETRY_MS = 3000;
/** A fault that needs a person is tried less often, as each try opens and checks the file again. */
const SLOW_RETRY_MS = 15_000;
const SILENCE_MS = 15_000;
const SILENT: Fault = { kind: "unwritable", detail: `it has not answered for ${SILENCE_MS / 1000} s` };

export interface JournalSettings extends ProcessSettings {
  warn(line: string): void;
}

/** Carries records to the history's process and answers from it, and keeps the file's faults away from the console. */
export class Journal {
  /** Absent while another console writes the history, or nothing can. */
  recording?: Recording;
  private readonly process: KeeperProcess;
  private readonly inTurn = pLimit(1);
  /** What this console did itself. It is written with or without a run. */
  private notes: HistoryRecord[] = [];
  private interruption: Interruption = "stopped";
  private inMemory = false;
  private failing?: { fault: Fault; triedAt: number; told: boolean };
  private waiting?: { since: number; done: Promise<void> };
  private loss?: Text;
  private isClosed = false;

  constructor(
    private readonly settings: JournalSettings,
    private readonly startRecording: (past: Past) => Recording,
  ) {
    this.process = new KeeperProcess(settings);
  }

  isWritable = () => !this.failing?.told;

  warning(): Text | undefined {
    const { failing, inMemory, loss, settings } = this;
    if (!failing?.told) return loss;
    const effect = inMemory
      ? msg("The history is kept only in memory, and goes with this process.")
      : msg("The history is not being written.");
    return sentences(effect, describeFault(failing.fault, settings.path), loss);
  }

  note(record: HistoryRecord): void {
    if (this.notes.length < MAX_PENDING) this.notes.push(record);
  }

  /** Writes what was seen until `aliveAt`, and begins a run if there is none. It never rejects. */
  flush(aliveAt: number): Promise<void> {
    if (this.waiting && Date.now() - this.waiting.since > SILENCE_MS) this.report(SILENT);
    if (this.failing && (this.recording?.pending.length ?? 0) > MAX_PENDING) this.abandonRun();
    // One that waits for its turn will take these records too.
    this.waiting ??= {
      since: Date.now(),
      done: this.inOrder(() => {
        this.waiting = undefined;
        return this.advance(aliveAt);
      }),
    };
    return this.waiting.done;
  }

  /** Ends the run at once, with what it saw until `aliveAt`. */
  interrupt(why: Interruption, aliveAt: number): Promise<void> {
    const { recording } = this;
    [this.recording, this.interruption] = [undefined, why];
    return this.inOrder(async () => {
      if (recording) await this.process.call((keeper) => keeper.write(recording.pending, aliveAt, true));
      await this.writeNotes();
    });
  }

  /** Reads the history, with all that was seen until `aliveAt` in it. */
  async read<T>(ask: (keeper: RemoteKeeper, present: Present) => Promise<Outcome<T>>, aliveAt?: number): Promise<T> {
    const attempt = () => {
      const pending = this.failing ? "unwritten" : this.interruption;
      return this.process.call((keeper) => ask(keeper, { now: Date.now(), pending }));
    };
    const answer = async () => {
      if (aliveAt && this.recording?.pending.length) await this.flush(aliveAt);
      const first = await attempt();
      if (first.fault?.kind !== "damaged") return first;
      this.report(first.fault);
      return attempt();
    };
    const { value, fault } = await withTimeout(answer, SILENCE_MS).catch((error) => {
      if (!(error instanceof TimeoutError)) throw error;
      return { value: undefined, fault: SILENT };
    });
    if (!fault) return value as T;
    throw new ExpectedError(sentences(msg("The history cannot be read."), describeFault(fault, this.settings.path)), {
      status: 503,
    });
  }

  async close(aliveAt: number): Promise<void> {
    // A disk that hangs must not keep the process from ending.
    await Promise.race([this.interrupt("stopped", aliveAt), setTimeout(RETRY_MS, undefined, { ref: false })]);
    this.isClosed = true;
    this.process.stop();
  }

  private inOrder(work: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      try {
        if (!this.isClosed) await work();
      } catch (error) {
        if (this.isClosed) return;
        logUnexpected("keeping the history", error);
        this.abandonRun();
        this.report({ kind: "unwritable", detail: messageOf(error).split("\n")[0] ?? "" });
      }
    });
  }

  private async advance(aliveAt: number): Promise<void> {
    const { fault, triedAt = 0 } = this.failing ?? {};
    const restMs = fault?.kind === "locked" || fault?.kind === "full" ? RETRY_MS : SLOW_RETRY_MS;
    const mayRetry = !fault || fault === SILENT || Math.abs(Date.now() - triedAt) >= restMs;
    if (this.recording && (mayRetry || this.inMemory)) await this.write(this.recording, aliveAt);
    if (mayRetry && (!this.recording || this.inMemory)) await this.begin();
    if (mayRetry) await this.writeNotes();
  }

  private async write(recording: Recording, aliveAt: number): Promise<void> {
    const records = recording.pending;
    recording.pending = [];
    const { value: isOurs, fault } = await this.process.call((keeper) => keeper.write(records, aliveAt));
    if (fault && fault.kind !== "damaged") recording.pending = records.concat(recording.pending);
    else if (!isOurs && this.recording === recording) this.abandonRun();
    // Pruning may be what makes room, so it is tried after a failed write too.
    const tidied = await this.process.call((keeper) => keeper.tidy(Date.now()));
    if (!this.inMemory) this.report(fault ?? tidied.fault);
  }

  private async writeNotes(): Promise<void> {
    const notes = this.notes.splice(0);
    if (notes.length > 0 && (await this.process.call((keeper) => keeper.note(notes))).fault)
      this.notes = notes.concat(this.notes);
  }

  private async begin(): Promise<void> {
    const after = this.failing?.told ? "unwritten" : this.interruption;
    const {
      past,
      fault,
      inMemory = false,
    }: Beginning = await this.process.call((keeper) => keeper.begin(Date.now(), after));
    if (past || !inMemory) this.recording = past && this.startRecording(past);
    this.inMemory = inMemory;
    // The next gap will be that of another console, which has stopped.
    if (!past && !fault) this.interruption = "stopped";
    this.report(fault);
  }

  private abandonRun(): void {
    [this.recording, this.interruption] = [undefined, "unwritten"];
  }

  private report(fault: Fault | undefined): void {
    const { failing, settings } = this;
    if (fault?.kind === "damaged") {
      this.loss = describeFault(fault, settings.path);
      settings.warn(String(this.loss));
    } else if (fault) {
      // A lock that is gone at the next try was only another console's write.
      const told = fault.kind !== "locked" || failing !== undefined;
      this.failing = { fault, triedAt: Date.now(), told };
      if (told && (!failing?.told || failing.fault.kind !== fault.kind)) settings.warn(String(this.warning()));
    } else {
      if (failing?.told) log(`The history is written to ${settings.path} again.`);
      this.failing = undefined;
    }
  }
}
