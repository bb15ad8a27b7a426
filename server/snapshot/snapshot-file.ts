import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { ExpectedError, messageOf } from "../expected-error";
import { type CountSize, fileTooLarge, MAX_FILE_BYTES } from "./limits";

export interface SnapshotFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes(): Promise<Uint8Array>;
}

export const isIgnored = (segment: string) =>
  segment.startsWith(".") || segment === "__MACOSX" || segment === "node_modules";

export const isNamedAsData = (path: string) => /\.(json|ya?ml)(\.gz)?$/i.test(path);

/** The endings that people give to kubectl's output, or none. */
export const hasUsualEnding = (path: string) => /(\.(json|ya?ml|txt|out|log)|(^|\/)[^./]+)(\.gz)?$/i.test(path);

/** A ticket or a script may quote objects without being a dump. */
export const isNote = ({ path }: { path: string }) => /\.(md|html?|sh|ps1|py|go)$/i.test(path);

/** A file's name without its endings, which is the name of its cluster. */
export const stemOf = (name: string) =>
  name
    .replace(/\.gz$/i, "")
    .replace(/\.[^.]*$/, "")
    .replace(/\.(json|ya?ml|tar)$/i, "");

export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

export const unreadableFile = (path: string, problem: ExpectedError): SnapshotFile => ({
  path,
  bytes: () => Promise.reject(problem),
});

const ARCHIVE_ENDING = /\.(zip|tar|tgz|tar\.gz|7z|rar|xz|bz2|zst)$/i;

export const isNamedAsArchive = (path: string) => ARCHIVE_ENDING.test(path);

/** Gives the content of a file that was compressed with gzip, and that of any other as it is. */
export function unpacked({ path, bytes }: SnapshotFile, countSize: CountSize): SnapshotFile {
  if (isNamedAsArchive(path))
    return unreadableFile(
      path,
      new ExpectedError(`${path} is an archive that Fairlead cannot look into.`, {
        nextStep: "Unpack it, and open the folder that holds all the clusters' files.",
      }),
    );
  return {
    path,
    async bytes() {
      const stored = await bytes();
      if (!isGzip(stored)) return stored;
      const content = await promisify(gunzip)(stored, { maxOutputLength: MAX_FILE_BYTES }).catch((error) => {
        if (error.code === "ERR_BUFFER_TOO_LARGE") throw fileTooLarge(path);
        throw new ExpectedError(`${path} is cut short or damaged: ${messageOf(error)}.`, {
          cause: error,
          nextStep: "Copy it again.",
        });
      });
      // The packed size has been counted already.
      countSize(path, content.length - stored.length);
      return content;
    },
  };
}
