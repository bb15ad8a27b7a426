import type { Lease } from "./kubernetes";
import { timeOf } from "./meta";

/** Allows for a holder whose clock differs from ours. */
const CLOCK_SKEW_MS = 5000;

export function isLeaseHeld(lease: Lease | undefined, now: number): boolean {
  const renewed = timeOf(lease?.spec.renewTime);
  if (!lease?.spec.holderIdentity || renewed === undefined) return false;
  return now < renewed + (lease.spec.leaseDurationSeconds ?? 15) * 1000 + CLOCK_SKEW_MS;
}
