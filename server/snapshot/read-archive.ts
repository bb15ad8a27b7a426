import { createReadStream } from "node:fs";
import { crc32 } from "node:zlib";
import { Parser, type ReadEntry } from "tar";
import { openPromise } from "yauzl";
import { ExpectedError, isExpected, messageOf } from "../expected-error";
import type { CountSize } from "./limits";
import { isIgnored, type SnapshotFile } from "./snapshot-file";

// An archive is read into memory and never unpacked, so no name in it can write anywhere.

const damaged = (archive: string, format: string, error: unknown) =>
  isExpected(error)
    ? error
    : new ExpectedError(`${archive} is cut short or is no ${format} archive: ${messageOf(error)}.`, {
        cause: error,
        nextStep: "Copy it again, or unpack it and open the folder.",
      });

/** The path under which an entry is read, or undefined if it is of no use. */
function pathOfEntry(archive: string, name: string): string | undefined {
  const segments = name.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");
  if (segments.includes(".."))
    throw new ExpectedError(`${archive} holds ${name}, which points outside the archive.`, {
      nextStep: "Pack the folder again from inside it.",
    });
  return segments.some(isIgnored) ? undefined : segments.join("/");
}

const TAR_FILE_TYPES = ["File", "OldFile", "ContiguousFile"];

export function readTar(archive: string, countSize: CountSize): Promise<SnapshotFile[]> {
  return new Promise((resolve, reject) => {
    const files: SnapshotFile[] = [];
    const input = createReadStream(archive);
    const fail = (error: unknown) => {
      input.destroy();
      reject(damaged(archive, ".tar.gz", error));
    };
    const onReadEntry = (entry: ReadEntry) => {
      try {
        countSize(entry.path, entry.size);
        const path = pathOfEntry(archive, entry.path);
        if (!path || !TAR_FILE_TYPES.includes(entry.type)) entry.resume();
        else entry.concat().then((bytes) => files.push({ path, bytes: async () => bytes }), fail);
      } catch (error) {
        fail(error);
      }
    };
    // Our own limit counts bytes. Dumps are so repetitive that a limit on the compression ratio would refuse real ones.
    const parser = new Parser({ strict: true, onReadEntry, maxDecompressionRatio: Infinity });
    parser.on("error", fail).on("end", () => setImmediate(() => resolve(files)));
    input.on("error", fail).pipe(parser as unknown as NodeJS.WritableStream);
  });
}

export async function readZip(archive: string, countSize: CountSize): Promise<SnapshotFile[]> {
  const files: SnapshotFile[] = [];
  try {
    const zip = await openPromise(archive);
    for await (const entry of zip.eachEntry()) {
      // The library stops an entry that turns out larger than it says.
      countSize(entry.fileName, entry.uncompressedSize);
      const path = pathOfEntry(archive, entry.fileName);
      if (!path || entry.fileName.endsWith("/")) continue;
      if (!entry.canDecodeFileData())
        throw new ExpectedError(
          `${archive} ${entry.isEncrypted() ? "has a password" : "is compressed by a method that Fairlead cannot read"}.`,
          { nextStep: "Unpack it, and open the folder." },
        );
      const bytes = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
      if (crc32(bytes) !== entry.crc32)
        throw new ExpectedError(`${archive} is damaged: ${path} does not match its checksum.`, {
          nextStep: "Copy it again.",
        });
      files.push({ path, bytes: async () => bytes });
    }
  } catch (error) {
    throw damaged(archive, ".zip", error);
  }
  return files;
}
