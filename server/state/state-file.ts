import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { ExpectedError, messageOf, rethrowIfBug, throwAsExpected } from "../expected-error";
import { decodeText } from "../text";

const FIX_FOLDER = "Give --state-dir a folder that this user can write, with free space.";

export interface Format<T> {
  /** Raise it only for a change that older releases would misread, and go on reading every earlier version. */
  version: number;
  schema: z.ZodType<T>;
}

/** Why a file that exists gave nothing. `cause` is a sentence that names the file. */
export interface Fault {
  kind: "damaged" | "newer" | "unreadable";
  cause: string;
}

/** It has neither field if there is no such file. */
export type Reading<T> = { value?: T; fault?: Fault };

const versioned = z.object({ version: z.int().min(1) });

export const isMissing = (error: unknown) =>
  ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");

function firstIssue({ issues: [issue] }: z.ZodError): string {
  return [z.core.toDotPath(issue?.path ?? []), issue?.message].filter(Boolean).join(": ");
}

/** A private JSON file with a version. Its writes are synchronous, so that a signal never finds one half done. */
export class StateFile<T extends object> {
  constructor(
    readonly path: string,
    private readonly format: Format<T>,
  ) {}

  read(): Reading<T> {
    const { path, format } = this;
    const fault = (kind: Fault["kind"], cause: string) => ({ fault: { kind, cause: `${path} ${cause}.` } });
    try {
      const content: unknown = JSON.parse(decodeText(readFileSync(path)));
      const { version } = versioned.parse(content);
      if (version <= format.version) return { value: format.schema.parse(content) };
      return fault("newer", `has version ${version}, from a newer Fairlead, and this one reads ${format.version}`);
    } catch (error) {
      if (error instanceof z.ZodError) return fault("damaged", `is damaged: ${firstIssue(error)}`);
      if (error instanceof SyntaxError) return fault("damaged", `is damaged: it is not JSON (${error.message})`);
      rethrowIfBug(error);
      if (isMissing(error)) return {};
      return fault("unreadable", `cannot be read: ${messageOf(error)}`);
    }
  }

  /** Replaces the file whole or not at all, and never one that this release cannot read. A damaged one is set aside. */
  write(value: T, onDamage?: (sentences: string) => void): void {
    const { path, format } = this;
    const { fault } = this.read();
    if (fault) {
      const fate = fault.kind === "damaged" ? this.setAside() : "It is left alone.";
      // It is still there unless it could be set aside.
      if (this.read().fault) throw new ExpectedError(`${fault.cause} ${fate}`);
      onDamage?.(`${fault.cause} ${fate}`);
    }
    const text = `${JSON.stringify({ version: format.version, ...value })}\n`;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // The library takes a short write for success, so on a full disk it would put half a file in place of a whole one.
      writeFileAtomic.sync(path, "", { mode: 0o600, tmpfileCreated: (temporary) => writeFileSync(temporary, text) });
    } catch (cause) {
      rethrowIfBug(cause);
      throw new ExpectedError(`${path} cannot be written: ${messageOf(cause)}. ${FIX_FOLDER}`, { cause });
    }
  }

  /** Keeps a damaged file under another name. Returns a sentence on what became of it. */
  setAside(): string {
    const aside = `${this.path}.damaged-${Date.now()}`;
    try {
      renameSync(this.path, aside);
      return `It is set aside as ${aside}.`;
    } catch (error) {
      return `It cannot be set aside: ${messageOf(error)}.`;
    }
  }

  remove(): void {
    try {
      rmSync(this.path, { force: true });
    } catch (error) {
      throwAsExpected(error);
    }
  }
}
