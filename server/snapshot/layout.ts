import { posix } from "node:path";
import { minBy, partition } from "es-toolkit";
import type { Kind } from "@/core/objects/kinds";
import { groupBy } from "@/core/util/collections";
import type { Listing } from "./listings";
import { MANIFEST_FILE } from "./manifest";
import type { ReadFile } from "./read-files";
import { hasUsualEnding, isNote, type SnapshotFile, stemOf } from "./snapshot-file";

/** One file or folder, which may turn out to be a cluster. */
export interface Candidate {
  name: string;
  files: ReadFile[];
  /** Such as `member1.yaml.bak` beside `member1.yaml`. Their objects may be long gone, or examples. */
  setAside: ReadFile[];
  listings: Listing[];
}

const depthOf = ({ path }: SnapshotFile) => path.split("/").length;

export const findManifest = (files: SnapshotFile[]) =>
  minBy(
    files.filter(({ path }) => posix.basename(path).toLowerCase() === MANIFEST_FILE),
    depthOf,
  );

/** Groups the files under `root` by the first part of their path, which may be a cluster's name. */
export function candidatesUnder(root: string, all: ReadFile[]): Candidate[] {
  const prefix = root === "." ? "" : `${root}/`;
  const nameOf = ({ path }: ReadFile) => {
    const [first = "", ...rest] = path.slice(prefix.length).split("/");
    return rest.length > 0 ? first : stemOf(first);
  };
  return [
    ...groupBy(
      all.filter(({ path }) => path.startsWith(prefix)),
      (file) => nameOf(file).toLowerCase(),
    ).values(),
  ].map((group) => {
    const hasUsualDump = group.some(({ path, isDump }) => isDump && hasUsualEnding(path));
    const [files, setAside] = partition(group, ({ path }) => !hasUsualDump || hasUsualEnding(path));
    return {
      name: nameOf(group[0]),
      files,
      setAside,
      listings: files.flatMap(({ listings }) => listings),
    };
  });
}

const STRONG_SIGNS: Kind[] = ["Cluster", "Work", "ResourceBinding"];
const WEAK_SIGNS: Kind[] = ["MultiClusterService", "PropagationPolicy", "ClusterPropagationPolicy"];

const holdsAny = (listings: Listing[], wanted: Kind[]) =>
  listings.some(({ kinds }) => wanted.some((kind) => kinds.has(kind)));

export const holdsKarmadaObjects = (listings: Listing[]) => holdsAny(listings, [...STRONG_SIGNS, ...WEAK_SIGNS]);

/**
 * The candidates that hold Karmada's objects. One with only objects that users write counts only if no other holds
 * more.
 */
export function controlPlanesAmong(candidates: Candidate[]): Candidate[] {
  const holding = (kinds: Kind[]) => candidates.filter(({ listings }) => holdsAny(listings, kinds));
  const found = holding(STRONG_SIGNS).length > 0 ? holding(STRONG_SIGNS) : holding(WEAK_SIGNS);
  const besideNotes = found.filter(({ files }) => !files.every(isNote));
  return besideNotes.length > 0 ? besideNotes : found;
}

/** The folder that holds the clusters' files or folders, below any folders that only wrap it. */
export function findRoot(files: ReadFile[]): string {
  const dumps = files.filter((file) => file.listings.length > 0 && !isNote(file));
  const relevant = (dumps.length > 0 ? dumps : files).map(({ path }) => path);
  let root = posix.dirname(relevant[0] ?? ".");
  while (root !== "." && !relevant.every((path) => path.startsWith(`${root}/`))) root = posix.dirname(root);
  // If several files of one folder hold Karmada's objects, that folder is the control plane, and the root is its
  // parent.
  const spread =
    candidatesUnder(root, files).filter(({ listings }) => holdsKarmadaObjects(listings)).length > 1 &&
    !dumps.some(({ listings }) => holdsAny(listings, ["Pod", "Node"]));
  return spread && root !== "." ? posix.dirname(root) : root;
}
