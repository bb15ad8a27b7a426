import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { create } from "tar";
import { ExpectedError, throwAsExpected } from "../expected-error";

type Files = Record<string, string>;

async function writeFolder(folder: string, files: Files): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content, { flag: "wx" });
}

export async function packArchive(files: Files): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), "fairlead-snapshot-"));
  try {
    await writeFolder(folder, files);
    // A leading `@` would make tar read the file as an archive.
    return await create(
      { gzip: true, portable: true, cwd: folder },
      Object.keys(files).map((name) => `./${name}`),
    ).concat();
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Call this before the fleet is read, so that a wrong path is reported at once and nothing is overwritten. */
export async function checkTarget(path: string): Promise<void> {
  const taken = await readdir(path).then(
    (entries) => entries.length > 0,
    (error: NodeJS.ErrnoException) => error.code !== "ENOENT",
  );
  if (taken)
    throw new ExpectedError(`${path} exists already.`, {
      nextStep: "Choose a new name, or an empty folder, with --out.",
    });
}

async function writeArchive(path: string, files: Files): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, await packArchive(files), { flag: "wx" });
}

export const saveSnapshot = (path: string, files: Files) =>
  (/\.(tar\.gz|tgz)$/i.test(path) ? writeArchive : writeFolder)(path, files).catch(throwAsExpected);
