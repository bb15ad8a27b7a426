import { difference, union } from "es-toolkit";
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

/** One kind in one cluster: its objects by topic, and which topics have been read. */
export class Table {
  readonly objects = new Map<string, FleetObject>();
  readonly coverage = new Map<string, Coverage>();
  /** The newest revision that a list or watch has delivered. */
  revision = 0;
  private readonly byTopic = new Map<string, { members: Map<string, FleetObject>; items?: FleetObject[] }>();

  topics = () => this.byTopic.keys();

  has = (topic: string) => this.byTopic.has(topic);

  under(topic: string): readonly FleetObject[] {
    const bucket = this.byTopic.get(topic);
    if (!bucket) return NOTHING;
    bucket.items ??= [...bucket.members.values()];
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
  set(key: string, object: FleetObject | undefined): string[] {
    const previous = this.objects.get(key);
    const before = previous ? topicsOf(previous) : [];
    const after = object ? topicsOf(object) : [];
    for (const topic of difference(before, after)) {
      const bucket = this.byTopic.get(topic);
      bucket?.members.delete(key);
      if (bucket?.members.size === 0) this.byTopic.delete(topic);
      else if (bucket) bucket.items = undefined;
    }
    if (!object || after.length === 0) {
      this.objects.delete(key);
      return before;
    }
    this.objects.set(key, object);
    for (const topic of after) {
      const bucket = getOrCreate(this.byTopic, topic, () => ({ members: new Map(), items: undefined }));
      bucket.members.set(key, object);
      bucket.items = undefined;
    }
    return union(before, after);
  }
}
