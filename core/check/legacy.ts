import { factsOf } from "../fleet/facts";
import { isLegacy } from "../mechanisms/common/mcs-declaration";
import type { Sharing } from "./sharing";

/** Whether the fleet runs Karmada v1.8, which has only the old cluster fields. Without a fleet, it is taken not to. */
export const isLegacyHub = ({ inventory: { fleet }, id }: Sharing) =>
  fleet !== undefined && isLegacy(factsOf(fleet, id, 0));
