import { sortBy } from "es-toolkit";
import { madeFor } from "../fleet/belonging";
import { HUB } from "../fleet/reader";
import { DEFAULT_KIND } from "../fleet/service-kinds";
import { namespaceTopic } from "../fleet/topics";
import { hasNoRoute, membersOf } from "../flow/members";
import type { Flow } from "../flow/types";
import type { Work } from "../objects/karmada";
import { ANNOTATION, LABEL } from "../objects/keys";
import type { ObjectOf } from "../objects/kinds";
import type { Metadata } from "../objects/meta";
import { isFairleadWork } from "../objects/ours";
import { clusterOfWork, manifestOf } from "../objects/works";
import type { PlanContext, PlannedKind } from "./types";

/** An object of ours in a member, with the Work that delivers it if one does. */
export interface Owned<K extends PlannedKind> {
  object: ObjectOf<K>;
  work?: Work;
}

/** The names of our objects of one kind in one member. */
export interface Holding {
  cluster: string;
  kind: PlannedKind;
  names: string[];
}

type Owning = Pick<PlanContext, "flow" | "owner">;

/** The UID of the control plane's `kube-system` marks our objects. */
export function ownerOf({ facts }: Flow) {
  const { items, unknown } = facts.fleet.read(HUB, "Namespace", namespaceTopic("kube-system"));
  return { owner: items?.[0]?.metadata.uid, unknown };
}

const isOurs = ({ owner, flow }: Owning, metadata: Metadata) =>
  metadata.annotations[ANNOTATION.owner] === owner &&
  metadata.annotations[ANNOTATION.service] === flow.id.name &&
  madeFor(metadata) === flow.id.kind &&
  !(LABEL.bindingId in metadata.labels);

export const ownMarks = ({ owner, flow }: PlanContext) => ({
  labels: { [LABEL.appManager]: "fairlead" },
  annotations: {
    [ANNOTATION.owner]: owner,
    [ANNOTATION.service]: flow.id.name,
    ...(flow.id.kind !== DEFAULT_KIND && { [ANNOTATION.kind]: flow.id.kind }),
  },
});

export function ownedIn<K extends PlannedKind>(context: Owning, cluster: string, kind: K): Owned<K>[] {
  const { flow } = context;
  // What a Work applied is changed through that Work alone, or Karmada would restore it.
  const direct = (flow.facts.ofService(cluster, kind).items ?? [])
    .filter(({ metadata }) => isOurs(context, metadata) && !(ANNOTATION.workName in metadata.annotations))
    .map((object) => ({ object }));
  const delivered = (flow.works ?? [])
    .filter((work) => clusterOfWork(work) === cluster && isFairleadWork(work) && isOurs(context, work.metadata))
    .flatMap((work) => {
      const object = manifestOf(work, kind) as ObjectOf<K> | undefined;
      return object ? { object, work } : [];
    });
  return sortBy([...direct, ...delivered], [({ object }) => object.metadata.name]);
}

/** What cannot be read is left out, so an empty holding is known to be empty. */
export function holdingsOf(flow: Flow): Holding[] {
  const { owner } = ownerOf(flow);
  if (!owner) return [];
  const isKnown = (cluster: string, kind: PlannedKind) =>
    hasNoRoute(flow, cluster) ? flow.works : flow.facts.ofService(cluster, kind).items;
  return membersOf(flow).flatMap(({ cluster }) =>
    (["Service", "EndpointSlice"] as const)
      .filter((kind) => isKnown(cluster, kind))
      .map((kind) => ({
        cluster,
        kind,
        names: ownedIn({ flow, owner }, cluster, kind).map(({ object }) => object.metadata.name),
      })),
  );
}
