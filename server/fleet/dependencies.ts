import type { FleetReader } from "@/core/fleet/reader";
import type { Kind } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import { observing } from "./fleet";
import type { StoreChange } from "./store";

const ANY_CLUSTER = "*";

/** Remembers what each service's last computation read, so that a change recomputes only those that it touches. */
export class Dependencies {
  private readonly readers = new Map<string, Set<string>>();
  /** Each key that a service is listed under, with the computation that last read it. */
  private readonly reads = new Map<string, { pass: number; keys: Map<string, number> }>();

  /** A reader that records on behalf of `service`. What a whole computation did not read is dropped before the next. */
  track(service: string, fleet: FleetReader): FleetReader {
    const record = getOrCreate(this.reads, service, () => ({ pass: 0, keys: new Map<string, number>() }));
    this.drop(service, record.pass++);
    const note = (key: string) => {
      if (this.reads.get(service) !== record) return;
      if (!record.keys.has(key)) getOrCreate(this.readers, key, () => new Set()).add(service);
      record.keys.set(key, record.pass);
    };
    return observing(fleet, (cluster, kind: Kind, topic) => {
      note(`${cluster ?? ANY_CLUSTER} ${kind} ${topic}`);
      if (cluster) note(`${cluster} ${kind}`);
    });
  }

  forget(service: string): void {
    this.drop(service, Infinity);
    this.reads.delete(service);
  }

  private drop(service: string, beforePass: number): void {
    const keys = this.reads.get(service)?.keys;
    keys?.forEach((pass, key) => {
      if (pass >= beforePass) return;
      keys.delete(key);
      const readers = this.readers.get(key);
      readers?.delete(service);
      if (readers?.size === 0) this.readers.delete(key);
    });
  }

  affectedBy({ cluster, kind, topics }: StoreChange): string[] {
    const keys = topics
      ? topics.flatMap((topic) => [`${cluster} ${kind} ${topic}`, `${ANY_CLUSTER} ${kind} ${topic}`])
      : [`${cluster} ${kind}`];
    return keys.flatMap((key) => [...(this.readers.get(key) ?? [])]);
  }
}
