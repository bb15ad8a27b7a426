import type { FleetObject, Kind } from "../objects/kinds";
import { groupBy } from "../util/collections";
import type { FleetReader, Read } from "./reader";
import { topicsOf } from "./topics";
import { wrapReader } from "./wrap-reader";

/** An object that takes the place of any of its name. Without `object`, that one is removed. */
export interface Written {
  cluster: string;
  kind: Kind;
  namespace?: string;
  name: string;
  object?: FleetObject;
}

export const written = (cluster: string, object: FleetObject): Written => ({
  cluster,
  kind: object.kind,
  namespace: object.metadata.namespace,
  name: object.metadata.name,
  object,
});

const keyOf = ({ namespace = "", name }: Pick<Written, "namespace" | "name">) => `${namespace}/${name}`;

/** The fleet as it would be after these writes. What cannot be read stays unknown. */
export function withWrites(fleet: FleetReader, writes: Written[]): FleetReader {
  const tables = new Map(
    [...groupBy(writes, ({ cluster, kind }) => `${cluster} ${kind}`)].map(([table, here]) => {
      const latestByKey = new Map(here.map((write) => [keyOf(write), write.object]));
      const entries = [...latestByKey.values()].flatMap((object) =>
        object ? topicsOf(object).map((topic) => ({ topic, object })) : [],
      );
      return [table, { latestByKey, byTopic: groupBy(entries, ({ topic }) => topic) }];
    }),
  );
  return wrapReader(fleet, {
    holders: () => [],
    read(cluster, kind, topic) {
      const read: Read<FleetObject> = fleet.read(cluster, kind, topic);
      const table = tables.get(`${cluster} ${kind}`);
      if (!read.items || !table) return read;
      const kept = read.items.filter(({ metadata }) => !table.latestByKey.has(keyOf(metadata)));
      return { items: [...kept, ...(table.byTopic.get(topic) ?? []).map(({ object }) => object)] };
    },
  });
}
