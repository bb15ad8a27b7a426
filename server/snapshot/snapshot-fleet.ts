import type { History } from "@/core/api/types";
import { type Access, HUB, type Read, type Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { FleetObject, Kind, ObjectOf } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import type { Fleet } from "../fleet/fleet";
import { Store } from "../fleet/store";

export class SnapshotFleet implements Fleet {
  readonly store = new Store();
  /** Files that were skipped, and why. */
  readonly warnings: string[] = [];
  /** The members, each with whether anything of it is in the snapshot. */
  readonly captured = new Map<string, boolean>();
  /** By the key of the service. */
  histories: ReadonlyMap<string, History> = new Map();
  takenAt = 0;
  private readonly heldKinds = new Map<string, Set<Kind>>();

  constructor(readonly controlPlane: string) {}

  /** Adds a cluster's objects, with the topics in which each kind was read. */
  fill(cluster: string, objects: FleetObject[], covered: [Kind, Iterable<string>][]): void {
    for (const object of objects) this.store.put(cluster, object, true);
    for (const [kind, topics] of covered) {
      for (const topic of topics) this.store.setCoverage(cluster, kind, topic, undefined);
    }
    for (const { kind } of objects) getOrCreate(this.heldKinds, cluster, () => new Set()).add(kind);
    if (cluster !== HUB) this.captured.set(cluster, covered.length > 0);
  }

  now = () => this.takenAt;

  read<K extends Kind>(cluster: string, kind: K, topic: string): Read<ObjectOf<K>> {
    return this.store.read(cluster, kind, topic) ?? { unknown: this.notCaptured(cluster, kind) };
  }

  holders = (kind: Kind, topic: string) => this.store.holders(kind, topic);

  members = () => [...this.captured.keys()];

  access = (cluster: string): Access => ({
    route: "snapshot",
    kubectlFlags: ["--context", cluster === HUB ? this.controlPlane : cluster],
  });

  contact = (cluster: string) =>
    cluster === HUB || this.captured.get(cluster)
      ? { heardAt: new Date(this.takenAt).toISOString() }
      : { problem: this.read(cluster, "Service", "/").unknown };

  close(): void {}

  private notCaptured(cluster: string, kind: Kind): Unknown {
    const message = this.heldKinds.get(cluster)?.has(kind)
      ? msg("The snapshot holds only some of the {kind} objects of this cluster.", { kind })
      : cluster === HUB || this.captured.get(cluster)
        ? msg("The snapshot holds no {kind} objects of this cluster.", { kind })
        : msg("The snapshot holds nothing of this cluster.");
    return {
      why: "not-captured",
      message,
      nextStep: msg("Fetch what is listed as not read, and add it to the snapshot under the cluster's name."),
    };
  }
}
