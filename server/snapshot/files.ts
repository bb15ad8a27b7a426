import { open, readdir, readFile, stat } from "node:fs/promises";
import { basename, join, posix } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { attempt } from "es-toolkit";
import { ExpectedError, messageOf } from "../expected-error";
import { decodeText } from "../text";
import { type CountSize, sizeCounter } from "./limits";
import { readTar, readZip } from "./read-archive";
import {
  isGzip,
  isIgnored,
  isNamedAsArchive,
  isNamedAsData,
  type SnapshotFile,
  unpacked,
  unreadableFile,
} from "./snapshot-file";
import { mentionsObjects } from "./source";

const MAX_FOLDER_DEPTH = 8;
const START_BYTES = 16 * 1024;
/** Above this size, a file that is not named as JSON or YAML is read only if it starts like a dump. */
const SMALL_FILE_BYTES = 2 ** 20;

/** The first bytes of a file's content, after gzip if it has that. */
async function startOf(path: string): Promise<Buffer> {
  const handle = await open(path);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(START_BYTES)).finally(() => handle.close());
  const start = buffer.subarray(0, bytesRead);
  if (!isGzip(start)) return start;
  // Damage is reported when the whole file is read.
  const [, content] = attempt(() => gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }));
  return content ?? start;
}

/** A folder may also hold a video or a large log, which must not count towards the limits. */
async function fileInFolder(root: string, path: string, countSize: CountSize): Promise<SnapshotFile[]> {
  const location = join(root, path);
  const file = { path, bytes: () => readFile(location) };
  const unreadable = (cause: string, nextStep: string) => [
    unreadableFile(path, new ExpectedError(`${path} ${cause}.`, { nextStep })),
  ];
  if (isNamedAsArchive(path)) return [file];
  let size: number;
  try {
    const info = await stat(location);
    if (!info.isFile()) return [];
    size = info.size;
    if (size > SMALL_FILE_BYTES && !isNamedAsData(path) && !mentionsObjects(decodeText(await startOf(location))))
      return unreadable("does not start like kubectl's output", "If it is a dump, give it the ending .yaml or .json.");
  } catch (error) {
    return unreadable(`cannot be read: ${messageOf(error)}`, "Check its permissions, and where it links to.");
  }
  countSize(path, size);
  return [file];
}

async function readFolder(root: string, countSize: CountSize): Promise<SnapshotFile[]> {
  const files: SnapshotFile[] = [];
  const walk = async (folder: string, depth: number) => {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      if (isIgnored(entry.name)) continue;
      if (!entry.isDirectory()) files.push(...(await fileInFolder(root, path, countSize)));
      else if (depth < MAX_FOLDER_DEPTH) await walk(path, depth + 1);
    }
  };
  await walk("", 0);
  return files;
}

async function storedFiles(path: string, countSize: CountSize): Promise<SnapshotFile[]> {
  const info = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new ExpectedError(
      error.code === "ENOENT" ? `There is no snapshot at ${path}.` : `${path} cannot be read: ${error.message}.`,
      { cause: error, nextStep: "Pass a folder, a .tar.gz or .zip archive, or one file of YAML or JSON." },
    );
  });
  if (info.isDirectory()) return readFolder(path, countSize);
  if (!info.isFile())
    throw new ExpectedError(`${path} is neither a file nor a folder.`, {
      nextStep: "Save the dump to a file, and open that.",
    });
  const start = await startOf(path);
  if (start.toString("latin1", 257, 262) === "ustar") return readTar(path, countSize);
  if (start.toString("latin1", 0, 4) === "PK\x03\x04" || /\.zip$/i.test(path)) return readZip(path, countSize);
  if (/\.(tgz|tar|tar\.gz)$/i.test(path)) return readTar(path, countSize);
  countSize(basename(path), info.size);
  return [{ path: basename(path), bytes: () => readFile(path) }];
}

/** The files of a folder, of an archive, or the one file at the path. */
export async function readSnapshotFiles(path: string): Promise<SnapshotFile[]> {
  const countSize = sizeCounter(path);
  return (await storedFiles(path, countSize)).map((file) => unpacked(file, countSize));
}
