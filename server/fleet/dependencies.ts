import type { FleetReader } from "@/core/fleet/reader";
import type { Kind } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import { observing } from "./fleet";
import type { StoreChange } from "./store";

const ANY_CLUSTER = "*";

/** Remembers what each service's last computation read, so that a change recomputes only those that it touches. */
export class Dependencies {
  private readonly readers = new Map<string, Set<string>>();
  private readonly reads = new Map<string, Set<string>>();

  /** A reader that records on behalf of `service`, in place of all that was recorded before. */
  track(service: string, fleet: FleetReader): FleetReader {
    this.forget(service);
    const keys = new Set<string>();
    this.reads.set(service, keys);
    const note = (key: string) => {
      if (keys.has(key) || this.reads.get(service) !== keys) return;
      keys.add(key);
      getOrCreate(this.readers, key, () => new Set()).add(service);
    };
    return observing(fleet, (cluster, kind: Kind, topic) => {
      note(`${cluster ?? ANY_CLUSTER} ${kind} ${topic}`);
      if (cluster) note(`${cluster} ${kind}`);
    });
  }

  forget(service: string): void {
    for (const key of this.reads.get(service) ?? []) {
      const readers = this.readers.get(key);
      readers?.delete(service);
      if (readers?.size === 0) this.readers.delete(key);
    }
    this.reads.delete(service);
  }

  affectedBy({ cluster, kind, topics }: StoreChange): string[] {
    const keys = topics
      ? topics.flatMap((topic) => [`${cluster} ${kind} ${topic}`, `${ANY_CLUSTER} ${kind} ${topic}`])
      : [`${cluster} ${kind}`];
    return keys.flatMap((key) => [...(this.readers.get(key) ?? [])]);
  }
}
