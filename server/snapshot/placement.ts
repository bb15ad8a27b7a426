import { HUB } from "@/core/fleet/reader";
import { clusterOfWork } from "@/core/objects/works";
import { holdsKarmadaObjects } from "./layout";
import { type Listing, objectsIn } from "./listings";
import { workIdOf } from "./origin";

/** A file's listings, with the cluster that its name stands for, if any. */
export interface NamedFile {
  cluster?: string;
  listings: Listing[];
}

const only = <T>(values: Iterable<T>) => {
  const [first, ...others] = new Set(values);
  return others.length === 0 ? first : undefined;
};

/** Finds the cluster that a listing's own objects point to. It prefers `named` where they point to several. */
function clusterByMarks(listings: Listing[], isMember: (name: string) => boolean) {
  const templates = new Set(listings.flatMap(({ origin }) => origin.templateUids));
  const memberOfWork = new Map(
    objectsIn(listings)
      .filter((object) => object.kind === "Work")
      .map((work) => [workIdOf(work), clusterOfWork(work)]),
  );
  return (listing: Listing, named: string | undefined): string | undefined => {
    const { members, workIds } = listing.origin;
    const isOfHub = holdsKarmadaObjects([listing]);
    if (isOfHub && named === HUB) return HUB;
    const marked = [...members, ...workIds.flatMap((id) => memberOfWork.get(id) ?? [])].filter(isMember);
    if (named && marked.includes(named)) return named;
    // A manifest that was saved from a member and applied to the control plane keeps its marks, so this comes first.
    if (listing.objects.some(({ metadata }) => templates.has(metadata.uid ?? ""))) return HUB;
    return only(marked);
  };
}

/** Places the listings that share a UID with one that is placed, such as Pods with the slices that name them. */
function placeByUids(unplaced: Listing[], placed: Map<Listing, string>): void {
  if (unplaced.length === 0) return;
  const clusterOfUid = new Map<string, string>();
  const learn = (cluster: string, { origin }: Listing) => {
    for (const uid of origin.uids) clusterOfUid.set(uid, cluster);
  };
  placed.forEach(learn);
  for (let known = -1; known < placed.size; ) {
    known = placed.size;
    for (const listing of unplaced.filter((each) => !placed.has(each))) {
      const cluster = only(listing.origin.uids.flatMap((uid) => clusterOfUid.get(uid) ?? []));
      if (cluster === undefined) continue;
      placed.set(listing, cluster);
      learn(cluster, listing);
    }
  }
}

/**
 * Tells which cluster each listing is from, and leaves out those of which it cannot tell. `karmadactl get` prints one
 * list for each member, in the order in which they answer and without their names, so only the objects can tell. A
 * file's name is believed unless its objects contradict it.
 */
export function placeListings(files: NamedFile[], isMember: (name: string) => boolean): Map<Listing, string> {
  const all = files.flatMap(({ listings }) => listings);
  const markedCluster = clusterByMarks(all, isMember);
  const placed = new Map<Listing, string>();
  for (const { cluster: named, listings } of files) {
    const marked = listings.map((listing) => markedCluster(listing, named));
    const isAsNamed = marked.every((cluster) => cluster === undefined || cluster === named);
    for (const [index, listing] of listings.entries()) {
      const cluster = marked[index] ?? (isAsNamed ? named : undefined);
      if (cluster !== undefined) placed.set(listing, cluster);
    }
  }
  placeByUids(
    all.filter((listing) => !placed.has(listing)),
    placed,
  );
  return placed;
}
