import { type Access, HUB, type Read, type Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { Kind, ObjectOf } from "@/core/objects/kinds";
import type { Fleet } from "../fleet/fleet";
import { Store } from "../fleet/store";

export class SnapshotFleet implements Fleet {
  readonly store = new Store();
  /** Files that were skipped, and why. */
  readonly warnings: string[] = [];
  /** The members, each with whether anything of it is in the snapshot. */
  readonly captured = new Map<string, boolean>();
  takenAt = 0;

  constructor(readonly controlPlane: string) {}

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
    const message =
      cluster === HUB || this.captured.get(cluster)
        ? msg("The snapshot holds no {kind} objects of this cluster.", { kind })
        : msg("The snapshot holds nothing of this cluster.");
    return {
      why: "not-captured",
      message,
      nextStep: msg("Fetch what is listed as not read, and add it to the snapshot under the cluster's name."),
    };
  }
}
