import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { ExpectedError, statusOf } from "../expected-error";

const MAX_TOTAL_BYTES = 2 ** 30;
/** A file is read as one string, and Node.js cannot make one of 512 MiB. */
export const MAX_FILE_BYTES = 500 * 2 ** 20;
export const MAX_NESTING = 100;
/** The rest of the heap is left for the diagnosis. */
const USABLE_HEAP_SHARE = 0.8;
/** Garbage is collected only above this, so that a heap at the edge is not collected for every object. */
const COLLECT_AT_SHARE = 0.85;
/** What one character of the densest text, such as `{},`, takes once it is parsed. */
const PARSED_BYTES_PER_CHARACTER = 24;

const TOO_LARGE = 413;
const DUMP_LESS = "Take a snapshot of one service, or dump one namespace.";

/** Such an error stops the whole dump, even where a file that is only malformed would be skipped. */
export const exceedsLimit = (error: unknown) => statusOf(error) === TOO_LARGE;

export const fileTooLarge = (path: string) =>
  new ExpectedError(`${path} holds more than 500 MiB, which is the limit for one file.`, {
    nextStep: `${DUMP_LESS} Or dump each kind to a file of its own, in a folder named after the cluster.`,
    status: TOO_LARGE,
  });

/** Adds a file's unpacked size to the total, and throws if that passes a limit. */
export type CountSize = (path: string, size: number) => void;

export function sizeCounter(source: string): CountSize {
  let total = 0;
  return (path, size) => {
    total += size;
    if (total > MAX_TOTAL_BYTES)
      throw new ExpectedError(`${source} holds more than 1 GiB unpacked; ${path} takes it past that limit.`, {
        nextStep: DUMP_LESS,
        status: TOO_LARGE,
      });
    if (size > MAX_FILE_BYTES) throw fileTooLarge(path);
  };
}

function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

/** A full heap ends the process with no word of the cause, so reading stops before that. */
export function ensureMemory(path: string, bytes: number): void {
  const shareNeeded = () => {
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    return (used + bytes) / limit;
  };
  if (shareNeeded() < COLLECT_AT_SHARE) return;
  // The text of the files before this one counts as used until it is collected.
  collectGarbage();
  if (shareNeeded() < USABLE_HEAP_SHARE) return;
  const megabytes = Math.round(getHeapStatistics().heap_size_limit / 2 ** 20);
  throw new ExpectedError(`Reading ${path} needs more than the ${megabytes} MB of memory that Node.js may use here.`, {
    nextStep: `${DUMP_LESS} Or allow more, with NODE_OPTIONS=--max-old-space-size=${Math.max(4096, megabytes * 2)}.`,
    status: TOO_LARGE,
  });
}

/** For each item that is found. An array takes several times its size while it grows. */
export function ensureMemoryForItems(path: string, count: number): void {
  if (count % 2 ** 16 === 0) ensureMemory(path, count * 64);
}

export const ensureMemoryToParse = (path: string, text: string) =>
  ensureMemory(path, text.length * PARSED_BYTES_PER_CHARACTER);
