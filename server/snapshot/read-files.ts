import { ExpectedError, isExpected, messageOf, rethrowIfBug } from "../expected-error";
import { decodeText } from "../text";
import { logIfUnexpected } from "../unexpected";
import { ensureMemory, exceedsLimit } from "./limits";
import { type FileContent, readListings } from "./listings";
import { isNamedAsData, type SnapshotFile } from "./snapshot-file";
import { mentionsObjects } from "./source";

/** A character may take two bytes, and tidying the text makes a copy. */
const TEXT_BYTES_PER_BYTE = 4;

export interface ReadFile extends FileContent {
  path: string;
  /** It has objects, or should be taken to have them although it cannot be read. Other files may hold anything. */
  isDump: boolean;
  /** None of a file with an error is used, because a part of a list would pass for the whole. */
  error?: unknown;
}

export async function readText(file: SnapshotFile): Promise<string> {
  const bytes = await file.bytes().catch((error) => {
    rethrowIfBug(error);
    if (isExpected(error)) throw error;
    throw new ExpectedError(`${file.path} cannot be read: ${messageOf(error)}.`, {
      cause: error,
      nextStep: "Check its permissions.",
    });
  });
  ensureMemory(file.path, bytes.length * TEXT_BYTES_PER_BYTE);
  return decodeText(bytes);
}

async function readOne(file: SnapshotFile): Promise<ReadFile> {
  const { path } = file;
  const read: ReadFile = { path, isDump: isNamedAsData(path), listings: [], failures: [] };
  try {
    const text = await readText(file);
    read.isDump = mentionsObjects(text) || (read.isDump && text.includes("\0"));
    return { ...read, ...readListings(path, text) };
  } catch (error) {
    if (exceedsLimit(error)) throw error;
    logIfUnexpected(`reading ${path}`, error);
    return { ...read, error };
  }
}

export async function readFiles(files: SnapshotFile[]): Promise<ReadFile[]> {
  const read: ReadFile[] = [];
  for (const file of files) read.push(await readOne(file));
  return read;
}
