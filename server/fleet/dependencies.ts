import { observing } from "@/core/fleet/observing";
import type { FleetReader } from "@/core/fleet/reader";
import { KINDS, type Kind } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import type { StoreChange } from "./store";

const ANY_CLUSTER = "*";
const BITS = Object.fromEntries(Object.keys(KINDS).map((kind, index) => [kind, 1 << index])) as Record<Kind, number>;

/**
 * The kinds that were read, as a bit mask by topic and cluster. A service makes hundreds of reads, and building a
 * string key for each would be slow.
 */
type Reads = Map<string, Map<string, number>>;

/** Remembers what each service's last computation read, so that a change recomputes only those that it touches. */
export class Dependencies {
  private readonly readers = new Map<string, Set<string>>();
  private readonly reads = new Map<string, Reads>();

  /** Returns a reader that records the reads of `service`, in place of those recorded before. */
  track(service: string, fleet: FleetReader): FleetReader {
    this.forget(service);
    const reads: Reads = new Map();
    this.reads.set(service, reads);
    return observing(fleet, (cluster = ANY_CLUSTER, kind, topic) => {
      let clusters = reads.get(topic);
      if (!clusters) {
        clusters = new Map();
        reads.set(topic, clusters);
        if (this.reads.get(service) === reads) getOrCreate(this.readers, topic, () => new Set()).add(service);
      }
      clusters.set(cluster, (clusters.get(cluster) ?? 0) | BITS[kind]);
    });
  }

  forget(service: string): void {
    for (const topic of this.reads.get(service)?.keys() ?? []) {
      const readers = this.readers.get(topic);
      readers?.delete(service);
      if (readers?.size === 0) this.readers.delete(topic);
    }
    this.reads.delete(service);
  }

  affectedBy({ cluster, kind, topics }: StoreChange): string[] {
    const has = (clusters: Map<string, number> | undefined, key: string) =>
      ((clusters?.get(key) ?? 0) & BITS[kind]) !== 0;
    const affected: string[] = [];
    for (const topic of topics ?? [])
      for (const service of this.readers.get(topic) ?? []) {
        const clusters = this.reads.get(service)?.get(topic);
        if (has(clusters, cluster) || has(clusters, ANY_CLUSTER)) affected.push(service);
      }
    for (const [service, reads] of topics ? [] : this.reads)
      for (const clusters of reads.values()) if (has(clusters, cluster)) affected.push(service);
    return affected;
  }
}
