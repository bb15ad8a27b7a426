import { findOrphans } from "../diagnosis/orphans";
import type { Finding } from "../findings/finding";
import { HUB } from "../fleet/reader";
import type { Flow } from "../flow/types";
import type { Operation } from "../form/operations";
import type { Repair } from "../form/proposal";
import { msg } from "../language/text";
import { mechanismOf } from "../mechanisms";
import type { Repairer, Repairs } from "../mechanisms/mechanism";
import { isFairleadCopy } from "../objects/slices";

const removeOrphans: Repairer = (flow) => {
  const { works, slices } = findOrphans(flow);
  // The sync engine removes its own copies, so they are left out here.
  const copies = slices
    .filter(({ slice }) => !isFairleadCopy(slice))
    .map(
      ({ cluster, slice }): Operation => ({
        verb: "delete",
        seen: slice,
        cluster: cluster === HUB ? undefined : cluster,
      }),
    );
  return {
    label: msg("Remove the orphans"),
    operations: [...works.map((seen): Operation => ({ verb: "delete", seen })), ...copies],
    effects: [msg("Clients that still use these copies lose those endpoints.")],
  };
};

/** The change to the API that would mend a finding, where there is one that needs no further choice. */
export function repairFor(flow: Flow, finding: Finding): Repair | undefined {
  const repairs: Repairs = { "orphaned-objects": removeOrphans, ...mechanismOf(flow).repairs };
  const repair = repairs[finding.code]?.(flow, finding);
  return repair?.operations.length ? repair : undefined;
}
