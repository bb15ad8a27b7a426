import type { Kind } from "../objects/kinds";
import type { FleetReader, Unknown } from "./reader";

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
