import type { Kind } from "../objects/kinds";
import type { FleetReader, Unknown } from "./reader";
import { wrapReader } from "./wrap-reader";

/** A reader that tells `onRead` of everything that is asked through it. */
export function observing(
  fleet: FleetReader,
  onRead: (cluster: string | undefined, kind: Kind, topic: string, unknown?: Unknown) => void,
): FleetReader {
  return wrapReader(fleet, {
    read(cluster, kind, topic) {
      const read = fleet.read(cluster, kind, topic);
      onRead(cluster, kind, topic, read.unknown);
      return read;
    },
    holders(kind, topic) {
      onRead(undefined, kind, topic);
      return fleet.holders(kind, topic);
    },
  });
}
