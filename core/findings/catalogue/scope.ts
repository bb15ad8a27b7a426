export type Severity = "error" | "warning" | "info";

export const HOPS = ["declared", "backends", "collected", "dispatched", "delivered", "usable", "network"] as const;

export type Hop = (typeof HOPS)[number];

/** Where one finding lies and whom it concerns, which is all that decides whether it explains another. */
export interface Scope {
  severity: Severity;
  hop: Hop;
  /** The cluster that the finding names. */
  cluster?: string;
  /** The providers whose endpoints are at stake. */
  providers?: string[];
  /** The consumers that feel it. Undefined for all of them. */
  consumers?: string[];
  /** The source slices that it is about. */
  slices?: string[];
  /** The object that it is about, where Karmada has scheduled that to no cluster. */
  unscheduled?: "ServiceExport" | "ServiceImport";
  /** Only Fairlead's engine would deliver what is missing. */
  awaitsEngine?: boolean;
}
