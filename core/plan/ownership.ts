import { sortBy } from "es-toolkit";
import { madeFor } from "../fleet/belonging";
import { type FleetReader, HUB, latest } from "../fleet/reader";
import { DEFAULT_KIND } from "../fleet/service-kinds";
import { namespaceTopic, serviceTopic } from "../fleet/topics";
import { hasNoRoute, membersOf } from "../flow/members";
import type { Flow } from "../flow/types";
import { worksIn } from "../flow/works";
import type { Work } from "../objects/karmada";
import { ANNOTATION, LABEL } from "../objects/keys";
import type { ObjectOf } from "../objects/kinds";
import { type Metadata, named } from "../objects/meta";
import { clusterOfWork, manifestOf } from "../objects/works";
import { getOrCreate, sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { PLANNED_KINDS, type PlanContext, type PlannedKind } from "./types";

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

type Owning = Pick<PlanContext, "flow" | "owner"> & Partial<Pick<PlanContext, "adopts">>;

/** The UID of the control plane's `kube-system` marks our objects. */
export function identityOf(fleet: FleetReader) {
  const read = fleet.read(HUB, "Namespace", namespaceTopic("kube-system"));
  return { owner: latest(read)?.[0]?.metadata.uid, unknown: read.unknown };
}

export const ownerOf = ({ facts }: Flow) => identityOf(facts.fleet);

export const ownerIn = ({ object, work }: Owned<PlannedKind>) =>
  (work ?? object).metadata.annotations[ANNOTATION.owner] ?? "";

const isMarkedFor = ({ id }: Flow, metadata: Metadata) =>
  ANNOTATION.owner in metadata.annotations &&
  metadata.annotations[ANNOTATION.service] === id.name &&
  madeFor(metadata) === id.kind &&
  !(LABEL.bindingId in metadata.labels);

/** What a Work applied is changed through that Work, or Karmada would restore it. It may outlive the Work, though. */
function followsWork({ works }: Flow, cluster: string, { annotations }: Metadata): boolean {
  const name = annotations[ANNOTATION.workName];
  return name !== undefined && (!works || named(worksIn(works, cluster), name) !== undefined);
}

function findMarked<K extends PlannedKind>(flow: Flow, cluster: string, kind: K): Owned<K>[] {
  const direct = (flow.facts.ofService(cluster, kind).items ?? [])
    .filter(({ metadata }) => isMarkedFor(flow, metadata) && !followsWork(flow, cluster, metadata))
    .map((object) => ({ object }));
  const delivered = worksIn(flow.works, cluster)
    .filter((work) => isMarkedFor(flow, work.metadata))
    .flatMap((work) => {
      const object = manifestOf(work, kind) as ObjectOf<K> | undefined;
      return object ? { object, work } : [];
    });
  return sortBy([...direct, ...delivered], [({ object }) => object.metadata.name]);
}

export const ownMarks = ({ owner, flow }: PlanContext) => ({
  labels: { [LABEL.appManager]: "fairlead" },
  annotations: {
    [ANNOTATION.owner]: owner,
    [ANNOTATION.service]: flow.id.name,
    ...(flow.id.kind !== DEFAULT_KIND && { [ANNOTATION.kind]: flow.id.kind }),
  },
});

const markedOf = memo((_: Flow) => new Map<string, Owned<PlannedKind>[]>());

/** What the engine of any control plane has made for the service in a member. */
export const markedIn = <K extends PlannedKind>(flow: Flow, cluster: string, kind: K) =>
  getOrCreate(markedOf(flow), `${cluster} ${kind}`, () => findMarked(flow, cluster, kind)) as Owned<K>[];

/** An object as it will be once it is adopted. The manifest in a Work changes only with the next update. */
function asAdopted<K extends PlannedKind>(owned: Owned<K>, owner: string): Owned<K> {
  const { object, work } = owned;
  if (work || ownerIn(owned) === owner) return owned;
  const annotations = { ...object.metadata.annotations, [ANNOTATION.owner]: owner };
  return { object: { ...object, metadata: { ...object.metadata, annotations } } };
}

function allOwnedIn<K extends PlannedKind>({ flow, owner, adopts }: Owning, cluster: string, kind: K): Owned<K>[] {
  return markedIn(flow, cluster, kind)
    .filter((each) => ownerIn(each) === owner || adopts?.(ownerIn(each)))
    .map((each) => asAdopted(each, owner));
}

/** After a change of route, a Work can hold an object that we also write directly. Karmada leaves that object alone. */
const isSuperseded = <K extends PlannedKind>({ object, work }: Owned<K>, all: Owned<K>[]) =>
  work !== undefined &&
  all.some(
    ({ work: other, object: { metadata } }) =>
      !other && metadata.name === object.metadata.name && !(LABEL.karmadaManaged in metadata.labels),
  );

export const ownedIn = <K extends PlannedKind>(context: Owning, cluster: string, kind: K) =>
  allOwnedIn(context, cluster, kind).filter((each, _, all) => !isSuperseded(each, all));

export const supersededIn = (context: Owning, cluster: string, kind: PlannedKind) =>
  allOwnedIn(context, cluster, kind).filter((each, _, all) => isSuperseded(each, all));

/** What another control plane's engine has made, and we may not touch. */
export const foreignIn = <K extends PlannedKind>({ flow, owner, adopts }: Owning, cluster: string, kind: K) =>
  markedIn(flow, cluster, kind).filter((each) => ownerIn(each) !== owner && !adopts?.(ownerIn(each)));

/** Every cluster that holds anything under the service's name. */
export function holdersOf({ facts, id, works = [] }: Flow): string[] {
  const topic = serviceTopic(id);
  return sortedUnique([
    ...facts.fleet.holders("EndpointSlice", topic),
    ...facts.fleet.holders("Service", topic),
    ...works.map(clusterOfWork),
  ]);
}

/** What cannot be read is left out, so an empty holding is known to be empty. */
export function holdingsOf(flow: Flow): Holding[] {
  const { owner } = ownerOf(flow);
  if (!owner) return [];
  const isKnown = (cluster: string, kind: PlannedKind) =>
    hasNoRoute(flow, cluster) ? flow.works : flow.facts.ofService(cluster, kind).items;
  return membersOf(flow).flatMap(({ cluster }) =>
    PLANNED_KINDS.filter((kind) => isKnown(cluster, kind)).map((kind) => ({
      cluster,
      kind,
      names: ownedIn({ flow, owner }, cluster, kind).map(({ object }) => object.metadata.name),
    })),
  );
}
