import type { Facts } from "../fleet/facts";
import { HUB } from "../fleet/reader";
import { singletonTopic } from "../fleet/topics";
import { CONTROLLER_LEASE } from "../objects/keys";
import { isLeaseHeld, newestLease } from "../objects/leases";

/** The leader Lease of karmada-controller-manager, if it has one, and whether that is renewed. */
export function controllerLease({ fleet, now }: Facts) {
  const lease = newestLease(fleet.read(HUB, "Lease", singletonTopic(CONTROLLER_LEASE)).items ?? []);
  return { lease, held: isLeaseHeld(lease, now) };
}
