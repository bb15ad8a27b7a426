import type { FleetReader, Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { Kind } from "@/core/objects/kinds";
import type { Contact } from "@/core/report/clusters";
import type { Store } from "./store";

/** A source of the fleet's objects: live watches, one round of lists, or a snapshot. */
export interface Fleet extends FleetReader {
  readonly store: Store;
  now(): number;
  contact(cluster: string): Contact;
  close(): void;
}

export const LOADING: Unknown = { why: "loading", message: msg`It is still being read.` };

/** Runs `compute`, and tells whether it saw all that it can ever see. What it missed may hold an old gap. */
export function noticingBlindSpots<T>(
  fleet: FleetReader,
  compute: (reader: FleetReader) => T,
): { result: T; complete: boolean; loading: boolean } {
  const reasons = new Set<string | undefined>();
  const result = compute(observing(fleet, (_cluster, _kind, _topic, unknown) => reasons.add(unknown?.why)));
  return { result, loading: reasons.has("loading"), complete: !reasons.has("loading") && !reasons.has("unreachable") };
}

/** A reader that tells `onRead` of everything that is asked through it. */
export function observing(
  fleet: FleetReader,
  onRead: (cluster: string | undefined, kind: Kind, topic: string, unknown?: Unknown) => void,
): FleetReader {
  return {
    controlPlane: fleet.controlPlane,
    members: () => fleet.members(),
    access: (cluster) => fleet.access(cluster),
    read(cluster, kind, topic) {
      const read = fleet.read(cluster, kind, topic);
      onRead(cluster, kind, topic, read.unknown);
      return read;
    },
    holders(kind, topic) {
      onRead(undefined, kind, topic);
      return fleet.holders(kind, topic);
    },
  };
}
