import type { Topology } from "../api/types";
import { msg } from "../language/text";
import { groupBy } from "../util/collections";

/** With more nodes than this, regions start folded. */
export const MANY_NODES = 16;

// A region's name is a label value, so it can be neither of these.
const NO_REGION = "_";
const NONE_FOLDED = "-";

const PREFIX = "region:";

const regionId = (region: string) => PREFIX + region;

export const isRegionId = (id: string) => id.startsWith(PREFIX);

/** The value of `fold` that folds just these regions. */
export const foldOf = (regions: string[]) => regions.join() || NONE_FOLDED;

export interface Folding {
  regions: Topology["regions"];
  regionOf(cluster: string): string | undefined;
  /** The id of the node that stands for a cluster. */
  nodeOf(cluster: string): string;
}

/** `fold` lists the regions that are each drawn as one node. Without it, the size of the fleet decides. */
export function foldingOf(members: { name: string; region?: string }[], fold?: string): Folding {
  const grouped = members.some(({ region }) => region) ? members : [];
  const groups = groupBy(grouped, ({ region }) => region ?? NO_REGION);
  const isFolded = (region: string, size: number) =>
    fold ? fold.split(",").includes(region) : members.length > MANY_NODES && groups.size > 1 && size > 1;
  const regions = [...groups]
    .sort(([a], [b]) => Number(a === NO_REGION) - Number(b === NO_REGION) || (a < b ? -1 : 1))
    .map(([name, group]) => ({
      name,
      title: name === NO_REGION ? msg("No region") : name,
      folded: isFolded(name, group.length),
    }));
  const regionOf = new Map(grouped.map(({ name, region }) => [name, region ?? NO_REGION]));
  const nodeOf = new Map(
    regions.flatMap(({ name, folded }) =>
      folded ? (groups.get(name) ?? []).map((member) => [member.name, regionId(name)] as const) : [],
    ),
  );
  return { regions, regionOf: (cluster) => regionOf.get(cluster), nodeOf: (cluster) => nodeOf.get(cluster) ?? cluster };
}
