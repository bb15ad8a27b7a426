import { type DrainEntry, drainRecordOf } from "../objects/drains";
import type { MultiClusterService } from "../objects/karmada";
import type { Policy } from "../objects/policies";

interface Drain extends Pick<DrainEntry, "by" | "at"> {
  cluster: string;
  /** False once someone has put the cluster back by hand, and left the record. */
  inForce: boolean;
}

export interface Drains {
  all: Drain[];
  /** The object whose annotation records them. */
  recordedOn?: MultiClusterService | Policy;
  /** It has an annotation that cannot be understood. */
  invalid?: boolean;
}

export const UNDRAINED: Drains = { all: [] };

/** `keepsOut` says whether the object's spec leaves a cluster out of the providers. */
export function drainsOn(
  recordedOn: MultiClusterService | Policy | undefined,
  keepsOut: (cluster: string) => boolean,
): Drains {
  if (!recordedOn) return UNDRAINED;
  const record = drainRecordOf(recordedOn);
  if (!record) return { all: [], recordedOn, invalid: true };
  const all = record.clusters.map(({ name, by, at }) => ({ cluster: name, by, at, inForce: keepsOut(name) }));
  return all.length > 0 ? { all, recordedOn } : UNDRAINED;
}

export const drainOf = ({ all }: Drains, cluster: string) => all.find((drain) => drain.cluster === cluster);

export const isDrained = (drains: Drains, cluster: string) => drainOf(drains, cluster)?.inForce === true;
