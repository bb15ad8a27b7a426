import { isCopyFor } from "../fleet/belonging";
import type { Flow } from "../flow/types";
import { carriedSlices, worksIn } from "../flow/works";
import type { Operation } from "../form/operations";
import { isFairleadCopy } from "../objects/slices";

/**
 * Karmada's copies in a cluster that a restore has taken off the consumers. Karmada deletes only what its cache of
 * the member has, and that lags after an outage. Copies that outlive their Works go stale, and clients still use them.
 */
export function leftoversIn({ id, facts, declaration, works }: Flow, cluster: string) {
  const slices = declaration.consumers.includes(cluster) ? [] : facts.ofService(cluster, "EndpointSlice").items;
  const copies = (slices ?? []).filter((slice) => isCopyFor(id, slice) && !isFairleadCopy(slice));
  const carried = carriedSlices(worksIn(works, cluster)).map(({ slice }) => slice.metadata.name);
  const abandoned = works ? copies.filter(({ metadata }) => !carried.includes(metadata.name)) : [];
  return { count: copies.length, removals: abandoned.map((seen): Operation => ({ verb: "delete", seen, cluster })) };
}
