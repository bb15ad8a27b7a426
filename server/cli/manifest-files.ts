import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { uniq } from "es-toolkit";
import type { ManifestFile } from "@/core/check/manifest";
import { isInvalid, readDocuments } from "@/core/manifests/documents";
import { ExpectedError, throwAsExpected } from "../expected-error";
import { decodeText } from "../text";
import { note } from "./terminal";

export const STDIN = "-";

const MAY_MATTER =
  /kind["']?\s*:\s*["']?(MultiClusterService|Service|(Cluster)?PropagationPolicy|Deployment|StatefulSet)/;

/** The YAML and JSON files under a folder. Links to folders are not followed, as they can form a loop. */
async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const found = await Promise.all(
    entries
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .map((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? filesUnder(path) : /\.(ya?ml|json)$/i.test(entry.name) ? [path] : [];
      }),
  );
  return found.flat().sort();
}

/** `isNamed` says that the user gave this very file. A folder may hold other things that are not valid YAML. */
async function readOne(file: string, isNamed: boolean): Promise<ManifestFile[]> {
  const text = decodeText(await (file === STDIN ? buffer(process.stdin) : readFile(file)).catch(throwAsExpected));
  try {
    return [{ file, ...readDocuments(text) }];
  } catch (error) {
    if (!isInvalid(error)) throw error;
    const fault = `${file === STDIN ? "Standard input" : file} cannot be read. ${error.message}`;
    if (isNamed || MAY_MATTER.test(text))
      throw new ExpectedError(fault, {
        nextStep: text.includes("{{")
          ? "For a Helm chart, run `helm template CHART | fairlead check -f -`."
          : undefined,
      });
    note(`${fault} It names no kind that is checked, and was passed over.`);
    return [];
  }
}

/** Reads files, folders and standard input. */
export async function readManifestFiles(paths: string[]): Promise<ManifestFile[]> {
  const listed = await Promise.all(
    paths.map(async (path) => (path !== STDIN && (await stat(path)).isDirectory() ? filesUnder(path) : [path])),
  ).catch(throwAsExpected);
  const files: ManifestFile[] = [];
  for (const file of uniq(listed.flat())) files.push(...(await readOne(file, paths.includes(file))));
  const kinds = files.flatMap(({ documents }) => documents.flatMap(({ raw }) => raw.kind ?? []));
  // A command that failed earlier in a pipe leaves nothing to check, which must not pass.
  if (kinds.length === 0)
    throw new ExpectedError(
      `There is no Kubernetes object in ${paths.map((path) => (path === STDIN ? "standard input" : path)).join(", ")}.`,
      {
        nextStep: "Give YAML or JSON manifests. In a folder, their names must end in .yaml, .yml or .json.",
      },
    );
  if (kinds.includes("Kustomization"))
    note("A kustomization was not applied. To check its result, run `kustomize build FOLDER | fairlead check -f -`.");
  return files;
}
