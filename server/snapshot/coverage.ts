import { uniq } from "es-toolkit";
import { CLUSTER_TOPIC, isServiceTopic, namespaceTopic, topicsOf } from "@/core/fleet/topics";
import { LABEL } from "@/core/objects/keys";
import { type FleetObject, KINDS, type Kind } from "@/core/objects/kinds";
import { executionNamespace } from "@/core/objects/works";
import { getOrCreate, groupBy } from "@/core/util/collections";
import { type Listing, objectsIn } from "./listings";

// A dump does not say which commands made it. An object counts as absent only where the dump proves that it was asked
// for, because a wrong guess would call a healthy service broken.

/** The topics in which each kind was read. */
export type Coverage = Map<Kind, Set<string>>;

/** Every cluster has these. A list without one of them is of chosen namespaces. */
const BUILT_IN_NAMESPACES = ["default", "kube-public", "kube-system"];

/** Works are left out, because they lie in namespaces of their own whichever services were asked for. */
export const namespacesOf = (objects: FleetObject[]) =>
  uniq(objects.flatMap(({ kind, metadata }) => (kind === "Work" ? [] : (metadata.namespace ?? []))));

/** Every cluster has a Service `default/kubernetes` with a slice, so `-A` always shows it. */
const isOfApiserver = ({ metadata }: FleetObject) => metadata.namespace === "default" && metadata.name === "kubernetes";

const spansNamespaces = (objects: FleetObject[]) => new Set(objects.map(({ metadata }) => metadata.namespace)).size > 1;

/** One command lists one namespace or all of them, so a list that spans several was made with `-A`. */
function isOfAllNamespaces({ objects }: Listing, kind: Kind, ofKind: FleetObject[]): boolean {
  const showsAll = namespacesOf(objects).length > 1;
  if (kind === "Service" || kind === "EndpointSlice") return showsAll && ofKind.some(isOfApiserver);
  return spansNamespaces(ofKind) || (showsAll && objects.some(isOfApiserver));
}

/** Slices are commonly fetched with `-l kubernetes.io/service-name=...`, which looks like a namespace with one service. */
const maySelectOneService = ({ objects }: Listing) =>
  objects.every(({ kind }) => kind === "EndpointSlice") &&
  new Set(objects.map(({ metadata }) => "labels" in metadata && metadata.labels[LABEL.serviceName])).size === 1;

function topicsShown(listing: Listing, kind: Kind, ofKind: FleetObject[]): string[] {
  if (kind === "Namespace") {
    const names = ofKind.map(({ metadata }) => metadata.name);
    return BUILT_IN_NAMESPACES.every((name) => names.includes(name)) ? [CLUSTER_TOPIC] : names.map(namespaceTopic);
  }
  if (!KINDS[kind].namespaced || isOfAllNamespaces(listing, kind, ofKind)) return [CLUSTER_TOPIC];
  // A service's Works are spread over one namespace for each member, so one namespace shows all of no service's.
  if (kind === "Work") return [];
  if (kind === "Lease" || kind === "ConfigMap") return ofKind.flatMap(topicsOf);
  if (listing.isList && !maySelectOneService(listing)) return namespacesOf(ofKind).map(namespaceTopic);
  return ofKind.flatMap((object) => {
    const topics = topicsOf(object);
    return topics.some(isServiceTopic) ? topics.filter(isServiceTopic) : topics;
  });
}

/** The topics in which one listing shows all the objects of each of its kinds. */
export function coverageOfListing(listing: Listing): Coverage {
  return new Map(
    [...groupBy(listing.objects, ({ kind }) => kind)].map(([kind, ofKind]) => [
      kind,
      new Set(topicsShown(listing, kind, ofKind)),
    ]),
  );
}

/** What a cluster's listings prove together. `declared` are the namespaces that appear on the control plane. */
export function coverageOf(listings: Listing[], declared: string[]): Coverage {
  const coverage: Coverage = new Map();
  const cover = (kind: Kind, topics: Iterable<string>) => {
    for (const topic of topics) getOrCreate(coverage, kind, () => new Set()).add(topic);
  };
  for (const listing of listings) for (const [kind, topics] of coverageOfListing(listing)) cover(kind, topics);

  const objects = objectsIn(listings);
  const byKind = groupBy(objects, ({ kind }) => kind);
  const namesOf = (kind: Kind) => (byKind.get(kind) ?? []).map(({ metadata }) => metadata.name);

  // An empty typed list does not name its namespace, which is beyond doubt only if the dump has one.
  const shown = namespacesOf(objects);
  for (const kind of listings.flatMap((listing) => (listing.objects.length === 0 ? [...listing.kinds] : []))) {
    if (!KINDS[kind].namespaced) cover(kind, [CLUSTER_TOPIC]);
    else if (shown.length === 1 && kind !== "Work") cover(kind, shown.map(namespaceTopic));
  }

  const withWorks = new Set(byKind.get("Work")?.map(({ metadata }) => metadata.namespace));
  const members = namesOf("Cluster");
  if (members.length > 0 && members.every((member) => withWorks.has(executionNamespace(member))))
    cover("Work", [CLUSTER_TOPIC]);

  // A namespace that does not exist has nothing in it.
  if (coverage.get("Namespace")?.has(CLUSTER_TOPIC)) {
    const existing = new Set([...namesOf("Namespace"), ...shown]);
    const absent = declared.filter((namespace) => !existing.has(namespace)).map(namespaceTopic);
    for (const kind of ["Service", "EndpointSlice", "Pod", "NetworkPolicy"] as const) cover(kind, absent);
  }
  return coverage;
}
