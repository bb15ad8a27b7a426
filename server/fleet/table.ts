import { union } from "es-toolkit";
import type { Read, Unknown } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, namespaceTopic, parseTopic, topicsOf } from "@/core/fleet/topics";
import type { FleetObject } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";

export const keyOf = ({ metadata }: FleetObject) => `${metadata.namespace ?? ""}/${metadata.name}`;

interface Coverage {
  unknown?: Unknown;
  everKnown: boolean;
}

const NOTHING: readonly FleetObject[] = [];

/** The topics that include this one, the narrowest first. */
function enclosingTopics(topic: string): string[] {
  const { namespace } = parseTopic(topic);
  return [topic, namespaceTopic(namespace), CLUSTER_TOPIC];
}

/** The objects under one topic. Once a reader has the list, a change goes to a copy of it. */
interface Bucket {
  items: FleetObject[];
  lent: boolean;
}

/** One kind in one cluster: its objects by topic, and which topics have been read. */
export class Table {
  readonly coverage = new Map<string, Coverage>();
  /** The newest revision that a list or watch has delivered. */
  revision = 0;
  /** By namespace and then by name, because a key made of both would take more memory than its object. */
  private readonly objects = new Map<string, Map<string, FleetObject>>();
  private readonly byTopic = new Map<string, Bucket>();

  topics = () => this.byTopic.keys();

  has = (topic: string) => this.byTopic.has(topic);

  get = ({ namespace = "", name = "" }: { namespace?: string; name?: string }) =>
    this.objects.get(namespace)?.get(name);

  /** Without a namespace, those of all. */
  all(namespace?: string): FleetObject[] {
    const groups = namespace ? [this.objects.get(namespace)] : [...this.objects.values()];
    return groups.flatMap((byName) => [...(byName?.values() ?? [])]);
  }

  under(topic: string): readonly FleetObject[] {
    const bucket = this.byTopic.get(topic);
    if (!bucket) return NOTHING;
    bucket.lent = true;
    return bucket.items;
  }

  /** Undefined when nothing has tried to read the topic. */
  read(topic: string): Read<FleetObject> | undefined {
    // The usual case, in which the whole kind is being watched.
    const whole = this.coverage.get(CLUSTER_TOPIC);
    if (whole && !whole.unknown) return { items: this.under(topic) };
    const tried = enclosingTopics(topic).flatMap((each) => this.coverage.get(each) ?? []);
    if (tried.some(({ unknown }) => !unknown)) return { items: this.under(topic) };
    const unknown = tried[0]?.unknown;
    return unknown && { unknown, lastKnown: tried.some(({ everKnown }) => everKnown) ? this.under(topic) : undefined };
  }

  /** Stores or removes an object, and returns the topics that it was or is under. */
  set(object: FleetObject, exists: boolean): string[] {
    const { namespace = "", name } = object.metadata;
    const previous = this.get(object.metadata);
    const before = previous ? topicsOf(previous) : [];
    const after = exists ? topicsOf(object) : [];
    for (const topic of before) this.swap(topic, previous, after.includes(topic) ? object : undefined);
    for (const topic of after) if (!before.includes(topic)) this.swap(topic, undefined, object);
    const byName = getOrCreate(this.objects, namespace, () => new Map());
    if (after.length > 0) byName.set(name, object);
    else byName.delete(name);
    if (byName.size === 0) this.objects.delete(namespace);
    return previous ? union(before, after) : after;
  }

  private swap(topic: string, leaving: FleetObject | undefined, coming: FleetObject | undefined): void {
    const bucket = this.byTopic.get(topic);
    if (!bucket) return void (coming && this.byTopic.set(topic, { items: [coming], lent: false }));
    if (bucket.lent) Object.assign(bucket, { items: [...bucket.items], lent: false });
    const { items } = bucket;
    const at = leaving ? items.indexOf(leaving) : items.length;
    if (coming) items[at] = coming;
    else items.splice(at, 1);
    if (items.length === 0) this.byTopic.delete(topic);
  }
}
