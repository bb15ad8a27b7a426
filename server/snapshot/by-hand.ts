import { HUB } from "@/core/fleet/reader";
import { listed } from "@/core/language/words";
import type { FleetObject } from "@/core/objects/kinds";
import { timeOf } from "@/core/objects/meta";
import { getOrCreate } from "@/core/util/collections";
import { ExpectedError } from "../expected-error";
import { coverageOf, namespacesOf } from "./coverage";
import { type Candidate, controlPlanesAmong } from "./layout";
import { type Listing, objectsIn } from "./listings";
import { placeListings } from "./placement";
import { dropSuperseded } from "./repeats";
import { isNote } from "./snapshot-file";
import { SnapshotFleet } from "./snapshot-fleet";
import { likeliestTrouble, refusalOf, warningsOfCluster, warningsOfStray } from "./troubles";

/**
 * A dump does not say when it was taken, so its newest timestamp is used. A Lease's renewal is preferred, because
 * Leases expire by this time.
 */
function newestTime(objects: FleetObject[]): number {
  const newest = (times: (string | undefined)[]) =>
    times.reduce((latest, time) => Math.max(latest, timeOf(time) ?? 0), 0);
  return (
    newest(objects.map((object) => (object.kind === "Lease" ? object.spec.renewTime : undefined))) ||
    newest(
      objects.flatMap(({ metadata }) => [
        metadata.creationTimestamp,
        "managedFields" in metadata ? metadata.managedFields[0]?.time : undefined,
      ]),
    ) ||
    Date.now()
  );
}

function findControlPlane(path: string, candidates: Candidate[]): Candidate {
  const [hub, ...others] = controlPlanesAmong(candidates);
  if (hub && others.length === 0) return hub;
  if (hub)
    throw new ExpectedError(`${listed([hub, ...others].map(({ name }) => name))} each hold Karmada's objects.`, {
      nextStep: "Put the control plane's files in one folder, named after it.",
    });
  // A file that cannot be read may be the control plane's. Beside readable dumps, a note or a picture is not.
  const files = candidates.flatMap((each) => each.files).filter(({ listings }) => listings.length === 0);
  const hasDumps = candidates.some(({ listings }) => listings.length > 0);
  throw (
    likeliestTrouble(files.filter(({ isDump, failures }) => !hasDumps || isDump || failures.length > 0)) ??
    new ExpectedError(`${path} holds none of Karmada's objects, so its control plane is missing.`, {
      nextStep:
        "Save `kubectl get clusters,multiclusterservices,services,endpointslices,resourcebindings,works -A -o yaml` from Karmada's apiserver as karmada.yaml, put it in one folder with the members' files, and open that folder.",
    })
  );
}

interface Naming {
  /** The cluster that a file or folder is named after. */
  clusterOf(candidate: Candidate): string | undefined;
  isMember(name: string): boolean;
}

/** Without the control plane's Clusters, any file with objects is taken for a member. */
function namingBy(hub: Candidate): Naming {
  const registered = new Set(
    objectsIn(hub.listings).flatMap(({ kind, metadata }) => (kind === "Cluster" ? metadata.name : [])),
  );
  return {
    isMember: (name) => registered.size === 0 || registered.has(name),
    clusterOf(candidate) {
      if (candidate === hub) return HUB;
      const name = candidate.name.toLowerCase();
      const isNamed =
        registered.size > 0 ? registered.has(name) : candidate.files.some((file) => file.isDump && !isNote(file));
      return isNamed ? name : undefined;
    },
  };
}

/** Sorts the listings by cluster, and warns of each file that has some which are not used. */
function listingsByCluster(candidates: Candidate[], { clusterOf, isMember }: Naming, fleet: SnapshotFleet) {
  const files = candidates.flatMap((candidate) =>
    candidate.files.map(({ listings }) => ({ cluster: clusterOf(candidate), listings })),
  );
  const placed = placeListings(files, isMember);
  const ownKinds = new Set(
    files.flatMap(({ cluster, listings }) =>
      listings
        .filter((listing) => placed.get(listing) === cluster)
        .flatMap(({ kinds }) => [...kinds].map((kind) => `${cluster} ${kind}`)),
    ),
  );
  const whyUnused = (listing: Listing, cluster: string | undefined, named: string | undefined) => {
    if (cluster === undefined)
      return "neither the file's name nor its objects tell which cluster they are from. Save each cluster's objects in a file named after it";
    // It may be an old copy, or one that was taken with the wrong context.
    if (cluster !== named && [...listing.kinds].some((kind) => ownKinds.has(`${cluster} ${kind}`)))
      return `these objects are from ${cluster === HUB ? fleet.controlPlane : cluster}, which has a file of its own`;
    return listing.doubt && `${listing.doubt}. Run the command again`;
  };
  const byCluster = new Map<string, Listing[]>([[HUB, []]]);
  for (const { cluster: named, listings } of files) {
    const told = new Set<string>();
    for (const listing of listings) {
      const cluster = placed.get(listing);
      const reason = whyUnused(listing, cluster, named);
      if (reason && !told.has(reason)) fleet.warnings.push(`Passed over ${listing.place}: ${reason}.`);
      if (reason) told.add(reason);
      else if (cluster !== undefined) getOrCreate(byCluster, cluster, () => []).push(listing);
    }
  }
  return byCluster;
}

/** Opens files that have no snapshot.json, so that the clusters and what was read of them must be worked out. */
export function openByHand(path: string, candidates: Candidate[]): SnapshotFleet {
  const hub = findControlPlane(path, candidates);
  const naming = namingBy(hub);
  const fleet = new SnapshotFleet(hub.name);
  for (const candidate of candidates) {
    const cluster = naming.clusterOf(candidate);
    const refusal = cluster !== undefined && refusalOf(candidate);
    if (refusal) throw refusal;
    fleet.warnings.push(...(cluster === undefined ? warningsOfStray : warningsOfCluster)(candidate));
    if (cluster !== undefined && candidate.listings.length === 0) {
      fleet.warnings.push(`The dump of ${candidate.name} has no objects, so nothing is known of that cluster.`);
      fleet.fill(cluster, [], []);
    }
  }
  const byCluster = listingsByCluster(candidates, naming, fleet);
  const declared = namespacesOf(objectsIn(byCluster.get(HUB) ?? []));
  for (const [cluster, listings] of byCluster)
    fleet.fill(cluster, objectsIn(dropSuperseded(listings, fleet.warnings)), [...coverageOf(listings, declared)]);
  fleet.takenAt = newestTime(objectsIn([...byCluster.values()].flat()));
  return fleet;
}
