import type { FleetObject, Kind } from "../objects/kinds";
import type { FleetReader, Read } from "./reader";

interface Overrides extends Partial<Pick<FleetReader, "holders" | "members" | "access">> {
  /** Must answer with objects of the kind that was asked for. */
  read?(cluster: string, kind: Kind, topic: string): Read<FleetObject>;
}

/** A reader that answers as `fleet` does, except where it is overridden. */
export function wrapReader(fleet: FleetReader, overrides: Overrides): FleetReader {
  return {
    controlPlane: fleet.controlPlane,
    members: overrides.members ?? (() => fleet.members()),
    access: overrides.access ?? ((cluster) => fleet.access(cluster)),
    holders: overrides.holders ?? ((kind, topic) => fleet.holders(kind, topic)),
    read: (overrides.read ?? ((cluster, kind, topic) => fleet.read(cluster, kind, topic))) as FleetReader["read"],
  };
}
