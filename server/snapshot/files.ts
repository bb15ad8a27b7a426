import { createReadStream } from "node:fs";
import { open, readdir, readFile, stat } from "node:fs/promises";
import { basename, join, posix } from "node:path";
import { Parser, type ReadEntry } from "tar";
import { isProblem, messageOf, Problem } from "../problem";

const MAX_UNPACKED_BYTES = 2 ** 30;
const MAX_FOLDER_DEPTH = 8;

export interface SnapshotFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes(): Promise<Uint8Array>;
}

const isIgnored = (segment: string) => segment.startsWith(".") || segment === "__MACOSX" || segment === "node_modules";

/**
 * The file names that a dump may have. `.txt` and `.out` are included because `kubectl get > member1.txt` is common.
 */
const mayHoldObjects = (path: string) => /(\.(json|ya?ml|txt|out)|(^|\/)[^./]+)$/i.test(path);

const tooLarge = (source: string, name: string) =>
  new Problem(`${source} holds more than 1 GiB unpacked; ${name} takes it past that limit.`, {
    nextStep: "Take a snapshot of one service, or dump one namespace.",
  });

async function fromFolder(root: string): Promise<SnapshotFile[]> {
  const files: SnapshotFile[] = [];
  let total = 0;
  const walk = async (folder: string, depth: number) => {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      if (isIgnored(entry.name)) continue;
      if (entry.isDirectory() && depth < MAX_FOLDER_DEPTH) await walk(path, depth + 1);
      const info = mayHoldObjects(path) ? await stat(join(root, path)).catch(() => undefined) : undefined;
      if (!info?.isFile()) continue;
      total += info.size;
      if (total > MAX_UNPACKED_BYTES) throw tooLarge(root, path);
      files.push({ path, bytes: () => readFile(join(root, path)) });
    }
  };
  await walk("", 0);
  return files;
}

/** An archive is read into memory and never unpacked, so no name in it can write anywhere. */
function fromArchive(archive: string): Promise<SnapshotFile[]> {
  return new Promise((resolve, reject) => {
    const files: SnapshotFile[] = [];
    const input = createReadStream(archive);
    let total = 0;
    const fail = (error: unknown) => {
      input.destroy();
      reject(
        isProblem(error)
          ? error
          : new Problem(`${archive} is cut short or is no .tar.gz archive: ${messageOf(error)}.`, {
              cause: error,
              nextStep: "Copy it again, or unpack it and open the folder.",
            }),
      );
    };
    const onReadEntry = (entry: ReadEntry) => {
      const segments = entry.path.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");
      total += entry.size;
      if (total > MAX_UNPACKED_BYTES) return fail(tooLarge(archive, entry.path));
      if (segments.includes(".."))
        return fail(
          new Problem(`${archive} holds ${entry.path}, which points outside the archive.`, {
            nextStep: "Pack the folder again from inside it.",
          }),
        );
      const path = segments.join("/");
      if (
        !["File", "OldFile", "ContiguousFile"].includes(entry.type) ||
        segments.some(isIgnored) ||
        !mayHoldObjects(path)
      )
        return void entry.resume();
      entry.concat().then((bytes) => files.push({ path, bytes: async () => bytes }), fail);
    };
    // Our own limit counts bytes. Dumps are so repetitive that a limit on the compression ratio would refuse real ones.
    const parser = new Parser({ strict: true, onReadEntry, maxDecompressionRatio: Infinity });
    parser.on("error", fail).on("end", () => setImmediate(() => resolve(files)));
    input.on("error", fail).pipe(parser as unknown as NodeJS.WritableStream);
  });
}

async function startOf(path: string): Promise<Buffer> {
  const handle = await open(path);
  return handle
    .read(Buffer.alloc(512), 0, 512)
    .then(({ buffer }) => buffer)
    .finally(() => handle.close());
}

export async function readSnapshotFiles(path: string): Promise<SnapshotFile[]> {
  const info = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new Problem(
      error.code === "ENOENT" ? `There is no snapshot at ${path}.` : `${path} cannot be read: ${error.message}.`,
      { cause: error, nextStep: "Pass a folder or a .tar.gz file." },
    );
  });
  if (info.isDirectory()) return fromFolder(path);
  const start = await startOf(path);
  if (start.subarray(0, 2).toString("latin1") === "PK")
    throw new Problem(`${path} is a zip archive.`, { nextStep: "Unpack it, and open the folder." });
  if (
    start.readUInt16BE() === 0x1f8b ||
    start.subarray(257, 262).toString("latin1") === "ustar" ||
    /\.(tgz|gz|tar)$/i.test(path)
  )
    return fromArchive(path);
  if (info.size > MAX_UNPACKED_BYTES) throw tooLarge(path, basename(path));
  return [{ path: basename(path), bytes: () => readFile(path) }];
}
