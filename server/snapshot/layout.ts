import { posix } from "node:path";
import { minBy } from "es-toolkit";
import type { Kind } from "@/core/objects/kinds";
import { groupBy } from "@/core/util/collections";
import { isProblem, messageOf, Problem } from "../problem";
import { decodeText } from "../text";
import { logIfUnexpected } from "../unexpected";
import type { SnapshotFile } from "./files";
import { MANIFEST_FILE } from "./manifest";
import { type Dump, readObjects } from "./objects";

/** One file or folder, which may turn out to be a cluster. */
export interface Candidate extends Dump {
  name: string;
  /** This is fatal only if the candidate is a cluster, because an unrelated file may hold anything. */
  error?: unknown;
  /** Its files hold nothing at all, not even an empty list. */
  blank: boolean;
  /** It has a file named as JSON or YAML. */
  declared: boolean;
}

const depthOf = ({ path }: SnapshotFile) => path.split("/").length;
const isDeclared = ({ path }: SnapshotFile) => /\.(json|ya?ml)$/i.test(path);

export const findManifest = (files: SnapshotFile[]) =>
  minBy(
    files.filter(({ path }) => posix.basename(path).toLowerCase() === MANIFEST_FILE),
    depthOf,
  );

export async function readText(file: SnapshotFile): Promise<string> {
  try {
    return decodeText(await file.bytes());
  } catch (error) {
    throw new Problem(`${file.path} cannot be read: ${messageOf(error)}.`, {
      cause: error,
      nextStep: "Check its permissions, or split it if it is larger than 500 MB.",
    });
  }
}

export interface ReadFile extends Dump {
  path: string;
  declared: boolean;
  blank: boolean;
  error?: unknown;
}

export async function readFiles(files: SnapshotFile[]): Promise<ReadFile[]> {
  const read: ReadFile[] = [];
  for (const file of files) {
    const each: ReadFile = { path: file.path, declared: isDeclared(file), blank: false, objects: [], kinds: new Set() };
    try {
      const text = await readText(file);
      each.blank = text.trim() === "";
      readObjects(file.path, text, each);
    } catch (error) {
      if (isProblem(error) && error.details.status === 413 && each.declared) throw error;
      logIfUnexpected(`reading ${file.path}`, error);
      each.error = error;
    }
    read.push(each);
  }
  return read;
}

/** Groups the files under `root` by the first part of their path, which may be a cluster's name. */
export function candidatesUnder(root: string, files: ReadFile[]): Candidate[] {
  const prefix = root === "." ? "" : `${root}/`;
  const nameOf = ({ path }: ReadFile) => {
    const [first = "", ...rest] = path.slice(prefix.length).split("/");
    return rest.length > 0 ? first : first.replace(/\.(json|ya?ml|txt|out)$/i, "");
  };
  return [
    ...groupBy(
      files.filter(({ path }) => path.startsWith(prefix)),
      (file) => nameOf(file).toLowerCase(),
    ).values(),
  ].map((group) => {
    const declared = group.some((file) => file.declared);
    return {
      name: nameOf(group[0]),
      declared,
      blank: group.every(({ blank }) => blank),
      objects: group.flatMap(({ objects }) => objects),
      kinds: new Set(group.flatMap(({ kinds }) => [...kinds])),
      // Beside JSON or YAML files, a text file is taken for a note, and its errors are ignored.
      error: group.find((file) => file.error && (file.declared || !declared))?.error,
    };
  });
}

const STRONG_SIGNS: Kind[] = ["Cluster", "Work", "ResourceBinding"];
const WEAK_SIGNS: Kind[] = ["MultiClusterService", "PropagationPolicy", "ClusterPropagationPolicy"];

/**
 * The candidates that hold Karmada's objects. One with only objects that users write counts only if no other holds
 * more.
 */
export function controlPlanesAmong(candidates: Candidate[]): Candidate[] {
  const holding = (kinds: Kind[]) => candidates.filter((candidate) => kinds.some((kind) => candidate.kinds.has(kind)));
  return holding(STRONG_SIGNS).length > 0 ? holding(STRONG_SIGNS) : holding(WEAK_SIGNS);
}

/** The folder that holds the clusters' files or folders, below any folders that only wrap it. */
export function findRoot(files: ReadFile[]): string {
  const dumps = files.filter(({ kinds }) => kinds.size > 0);
  const relevant = (dumps.length > 0 ? dumps : files).map(({ path }) => path);
  let root = posix.dirname(relevant[0] ?? ".");
  while (root !== "." && !relevant.every((path) => path.startsWith(`${root}/`))) root = posix.dirname(root);
  // If several files of one folder hold Karmada's objects, that folder is the control plane, and the root is its
  // parent.
  const spread =
    candidatesUnder(root, files).filter((candidate) => controlPlanesAmong([candidate]).length > 0).length > 1 &&
    !dumps.some(({ kinds }) => kinds.has("Pod") || kinds.has("Node"));
  return spread && root !== "." ? posix.dirname(root) : root;
}
