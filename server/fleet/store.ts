import { HUB, type Read, type Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, isServiceTopic, parseTopic } from "@/core/fleet/topics";
import type { FleetObject, Kind, ObjectOf } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import type { Revision } from "../kube/watch";
import { guarded } from "../unexpected";
import { keyOf, Table } from "./table";

export interface StoreChange {
  cluster: string;
  kind: Kind;
  /** Undefined when the whole kind became known or unknown in this cluster. */
  topics?: string[];
  object?: FleetObject;
}

const revisionOf = (object: FleetObject | undefined) => Number(object?.metadata.resourceVersion) || 0;

const withoutBookkeeping = (object: FleetObject) =>
  JSON.stringify({ ...object, metadata: { ...object.metadata, resourceVersion: undefined, managedFields: undefined } });

/** Our writes to these kinds are conditional on the resourceVersion, so a new one counts as a change by itself. */
const WRITTEN: Kind[] = ["EndpointSlice", "Service", "Work", "Lease"];

/** The fleet's objects, trimmed and indexed by topic. It does no I/O: lists, watches and snapshots fill it. */
export class Store {
  private readonly tables = new Map<Kind, Map<string, Table>>();
  /** The members that have something under each topic of a service. */
  private readonly holding = new Map<Kind, Map<string, Set<string>>>();
  private readonly listeners = new Set<(change: StoreChange) => void>();

  subscribe(listener: (change: StoreChange) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  read<K extends Kind>(cluster: string, kind: K, topic: string): Read<ObjectOf<K>> | undefined {
    return this.tables.get(kind)?.get(cluster)?.read(topic) as Read<ObjectOf<K>> | undefined;
  }

  all<K extends Kind>(cluster: string, kind: K): ObjectOf<K>[] {
    return (this.tables.get(kind)?.get(cluster)?.all() ?? []) as ObjectOf<K>[];
  }

  holders(kind: Kind, topic: string): string[] {
    return [...(this.holding.get(kind)?.get(topic) ?? [])];
  }

  /** Every service topic under which any cluster holds one of the kinds. */
  serviceTopics(kinds: readonly Kind[]): Set<string> {
    return new Set(
      kinds.flatMap((kind) =>
        [...(this.tables.get(kind)?.values() ?? [])].flatMap((table) => [...table.topics()].filter(isServiceTopic)),
      ),
    );
  }

  /** Takes a complete list of what is under a topic, which makes that topic known. */
  replace(cluster: string, kind: Kind, topic: string, objects: readonly FleetObject[], resourceVersion = ""): void {
    const table = this.table(cluster, kind);
    const { namespace, name } = parseTopic(topic);
    const covered =
      topic === CLUSTER_TOPIC || (!name && kind !== "Namespace") ? table.all(namespace) : table.under(topic);
    const listed = new Set(covered.length > 0 ? objects.map(keyOf) : []);
    for (const object of covered.filter((each) => !listed.has(keyOf(each)))) this.put(cluster, object, false);
    for (const object of objects) this.put(cluster, object, true);
    table.revision = Number(resourceVersion) || 0;
    this.setCoverage(cluster, kind, topic, undefined);
  }

  /**
   * Marks a topic known, or unknown for a reason. Its objects stay, as the last that were known.
   * `currentAt` is when the data was last current. The first failure's value is kept as `since` for the whole outage.
   */
  setCoverage(cluster: string, kind: Kind, topic: string, reason: Unknown | undefined, currentAt?: number): void {
    const { coverage } = this.table(cluster, kind);
    const previous = coverage.get(topic);
    const since = previous?.unknown ? previous.unknown.since : previous && currentAt;
    const unknown = reason && since !== undefined ? { ...reason, since } : reason;
    coverage.set(topic, { unknown, everKnown: !unknown || previous?.everKnown === true });
    if (!previous || String(previous.unknown?.message) !== String(unknown?.message)) this.emit({ cluster, kind });
  }

  /** Takes an event from a watch, unless the store has a newer revision from a write of our own. */
  observe(cluster: string, object: FleetObject, exists: boolean): void {
    const table = this.table(cluster, object.kind);
    table.revision = revisionOf(object);
    if (revisionOf(table.get(object.metadata)) <= revisionOf(object)) this.put(cluster, object, exists);
  }

  hasRevision(cluster: string, kind: Kind, revision: Revision = {}): boolean {
    const held = this.table(cluster, kind).get(revision)?.metadata.resourceVersion;
    return held !== undefined && held === revision.resourceVersion;
  }

  /** Takes the result of our own write, so that the next plan need not wait for the watch. */
  recordWrite(cluster: string, object: FleetObject): void {
    if (revisionOf(object) > this.table(cluster, object.kind).revision) this.put(cluster, object, true);
  }

  put(cluster: string, object: FleetObject, exists: boolean): void {
    const { kind } = object;
    const table = this.table(cluster, kind);
    const previous = table.get(object.metadata);
    const sameRevision =
      previous?.metadata.resourceVersion !== undefined &&
      previous.metadata.resourceVersion === object.metadata.resourceVersion &&
      previous.metadata.uid === object.metadata.uid;
    if (
      exists &&
      previous &&
      (sameRevision || (!WRITTEN.includes(kind) && withoutBookkeeping(previous) === withoutBookkeeping(object)))
    )
      return;
    const topics = table.set(object, exists);
    for (const topic of cluster === HUB ? [] : topics) this.noteHolder(cluster, kind, topic, table.has(topic));
    if (topics.length > 0) this.emit({ cluster, kind, topics, object });
  }

  forget(cluster: string): void {
    for (const [kind, tables] of this.tables) {
      for (const topic of tables.get(cluster)?.topics() ?? []) this.noteHolder(cluster, kind, topic, false);
      if (tables.delete(cluster)) this.emit({ cluster, kind });
    }
  }

  /** Forgets whether a topic was read, so that the state of the wider topic applies to it. */
  clearCoverage(cluster: string, kind: Kind, topic: string): void {
    this.table(cluster, kind).coverage.delete(topic);
  }

  private noteHolder(cluster: string, kind: Kind, topic: string, holds: boolean): void {
    if (!isServiceTopic(topic)) return;
    const topics = getOrCreate(this.holding, kind, () => new Map<string, Set<string>>());
    const holders = getOrCreate(topics, topic, () => new Set<string>());
    if (holds) holders.add(cluster);
    else holders.delete(cluster);
    if (holders.size === 0) topics.delete(topic);
  }

  private table(cluster: string, kind: Kind): Table {
    return getOrCreate(
      getOrCreate(this.tables, kind, () => new Map()),
      cluster,
      () => new Table(),
    );
  }

  private emit(change: StoreChange): void {
    for (const listener of this.listeners) guarded("handling a change in the fleet", () => listener(change));
  }
}
