import type { FleetObject, Kind } from "../objects/kinds";
import type { FleetReader, Read } from "./reader";
import { topicsOf } from "./topics";
import { wrapReader } from "./wrap-reader";

/** An object that takes the place of any of its name. Without `object`, that one is removed. */
export interface Written {
  cluster: string;
  kind: Kind;
  name: string;
  object?: FleetObject;
}

/** The fleet as it would be after these writes. What cannot be read stays unknown. */
export function withWrites(fleet: FleetReader, writes: Written[]): FleetReader {
  return wrapReader(fleet, {
    holders: () => [],
    read(cluster, kind, topic) {
      const read: Read<FleetObject> = fleet.read(cluster, kind, topic);
      if (!read.items) return read;
      const here = writes.filter((write) => write.cluster === cluster && write.kind === kind);
      const latestByName = new Map(here.map(({ name, object }) => [name, object]));
      const added = [...latestByName.values()].flatMap((object) =>
        object && topicsOf(object).includes(topic) ? object : [],
      );
      return { items: [...read.items.filter(({ metadata }) => !latestByName.has(metadata.name)), ...added] };
    },
  });
}
