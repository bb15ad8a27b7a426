import { maxBy } from "es-toolkit";
import type { Lease } from "./kubernetes";
import { timeOf } from "./meta";

/** Allows for a holder whose clock differs from ours. */
const CLOCK_SKEW_MS = 5000;

export const renewedAt = (lease: Lease | undefined) => timeOf(lease?.spec.renewTime);

/** A move to another namespace leaves the old Lease behind, so the one that was renewed last counts. */
export const newestLease = (leases: readonly Lease[]) => maxBy(leases, (lease) => renewedAt(lease) ?? 0);

export function isLeaseHeld(lease: Lease | undefined, now: number): boolean {
  const renewed = renewedAt(lease);
  if (!lease?.spec.holderIdentity || renewed === undefined) return false;
  return now < renewed + (lease.spec.leaseDurationSeconds ?? 15) * 1000 + CLOCK_SKEW_MS;
}
