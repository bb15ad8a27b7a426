import { CLUSTER_TOPIC, namespaceTopic, topicsOf } from "@/core/fleet/topics";
import type { FleetObject } from "@/core/objects/kinds";
import { ExpectedError } from "../expected-error";
import { keyOf } from "../fleet/table";
import { type Coverage, coverageOfListing } from "./coverage";
import type { Listing } from "./listings";

const idOf = (object: FleetObject) => `${object.kind} ${keyOf(object)}`;

function isCovered(coverage: Coverage, object: FleetObject): boolean {
  const topics = coverage.get(object.kind);
  const enclosing = [CLUSTER_TOPIC, namespaceTopic(object.metadata.namespace ?? ""), ...topicsOf(object)];
  return enclosing.some((topic) => topics?.has(topic));
}

/** The objects of `older` that `newer` would show if they still existed, and does not. */
function goneSince(older: Listing, newer: Listing): FleetObject[] {
  const [coverage, ids] = [coverageOfListing(newer), new Set(newer.objects.map(idOf))];
  // Lists with no object of a kind in common may be parts of one whole.
  const repeated = new Set(older.objects.filter((object) => ids.has(idOf(object))).map(({ kind }) => kind));
  // Pods are commonly fetched by label, so a shorter list of them proves nothing.
  repeated.delete("Pod");
  return older.objects.filter(
    (object) => repeated.has(object.kind) && !ids.has(idOf(object)) && isCovered(coverage, object),
  );
}

/**
 * A command that was run twice leaves two lists, and an object that was deleted in between must not seem to exist. In
 * one file the later list is the newer. Between files there is no telling.
 */
export function dropSuperseded(listings: Listing[], warnings: string[]): Listing[] {
  const lastSeenIn = new Map<string, Listing>();
  const gone = new Set<FleetObject>();
  for (const listing of listings.filter(({ isList }) => isList)) {
    for (const older of new Set(listing.objects.flatMap((object) => lastSeenIn.get(idOf(object)) ?? []))) {
      const dropped = goneSince(older, listing);
      const [disputed] = older.path === listing.path ? [] : [...dropped, ...goneSince(listing, older)];
      if (disputed)
        throw new ExpectedError(
          `${older.path} and ${listing.path} list the same objects, but only one of them has the ${idOf(disputed)}.`,
          { nextStep: "Keep the newer or fuller of the two files, and remove the other." },
        );
      for (const object of dropped) gone.add(object);
      if (dropped[0])
        warnings.push(
          `${listing.place}: this list replaces an earlier one, which also had the ${idOf(dropped[0])}${dropped[1] ? ` and ${dropped.length - 1} more` : ""}.`,
        );
    }
    for (const object of listing.objects) lastSeenIn.set(idOf(object), listing);
  }
  return listings.map((listing) => ({ ...listing, objects: listing.objects.filter((object) => !gone.has(object)) }));
}
