import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { throwAsExpected } from "../expected-error";
import type { StatePlace } from "../state/folder";
import { type Fault, isMissing, StateFile } from "../state/state-file";
import { warningOnce } from "../state/warnings";
import { type SignOutRecord, SignOuts, signOutRecord } from "./sign-outs";

const SYNC_MS = 2000;
const FILE_NAME = /^sign-outs-[\w-]+\.json$/;
/** Some file systems round a file's time down. */
const COARSE_TIME_MS = 2000;

/**
 * Sign-outs that outlast a restart. A file is never changed: each write makes a new one with all that is known, and
 * then removes those that went into it. So consoles that share the folder need no lock, and lose none of each other's.
 */
export class SavedSignOuts extends SignOuts {
  /** The files that have been read, with the fault of each that gave nothing. */
  private readonly taken = new Map<string, Fault | undefined>();
  private readonly attempt: ReturnType<typeof warningOnce>;
  private readonly timer = setInterval(() => this.sync(), SYNC_MS).unref();
  /** True at first, so that the start shows whether the folder can be written. */
  private unsaved = true;

  constructor(private readonly place: StatePlace) {
    super();
    this.attempt = warningOnce("Sign-outs cannot be saved, so a restart signs everyone out.", place.warn);
    // The last run probably could not write here either, and any session may be among those that it signed out.
    if (!this.sync()) this.endAllBegunBy(Date.now());
  }

  override add(session: Parameters<SignOuts["add"]>[0]): void {
    super.add(session);
    this.unsaved = true;
    this.sync();
  }

  close(): void {
    clearInterval(this.timer);
    this.sync();
  }

  /** Takes in what others have written, and writes what is new here. Returns whether that worked. */
  private sync(): boolean {
    return this.attempt(() => {
      this.takeNewFiles();
      this.unsaved = this.prune() || this.unsaved;
      if (this.unsaved) this.save();
    });
  }

  private takeNewFiles(): void {
    const names = this.list();
    let replaced = false;
    for (const name of names.filter((each) => !this.taken.has(each))) {
      const { value, fault } = this.file(name).read();
      this.taken.set(name, fault);
      if (value) this.merge(value);
      else if (fault) this.distrust(name, fault);
      else replaced = true;
    }
    for (const name of this.taken.keys()) if (!names.includes(name)) this.taken.delete(name);
    // Another console has just put that file's content into a new one.
    if (replaced) this.takeNewFiles();
  }

  /** The file may have named any session that began before it was written. */
  private distrust(name: string, { kind, cause }: Fault): void {
    const writtenAt = statSync(this.file(name).path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    this.endAllBegunBy(Math.ceil(writtenAt) + COARSE_TIME_MS);
    this.unsaved = true;
    const fate = kind === "damaged" ? "" : " It is left alone.";
    this.place.warn(`Whoever signed in before this file was written must sign in again. ${cause}${fate}`);
  }

  private save(): void {
    const name = `sign-outs-${randomUUID()}.json`;
    this.file(name).write(this.record());
    this.unsaved = false;
    const older = [...this.taken];
    this.taken.set(name, undefined);
    for (const [each, fault] of older) {
      if (!fault) this.file(each).remove();
      else if (fault.kind === "damaged") this.place.warn(`${each} is no longer read. ${this.file(each).setAside()}`);
    }
  }

  private list(): string[] {
    try {
      return readdirSync(this.place.folder).filter((name) => FILE_NAME.test(name));
    } catch (error) {
      return isMissing(error) ? [] : throwAsExpected(error);
    }
  }

  private file(name: string): StateFile<SignOutRecord> {
    return new StateFile(join(this.place.folder, name), { version: 1, schema: signOutRecord });
  }
}
