/** The worst first. */
export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const HOPS = ["declared", "backends", "collected", "dispatched", "delivered", "usable", "network"] as const;

export type Hop = (typeof HOPS)[number];

export const KARMADA_PARTS = [
  "apiserver",
  "aggregated-apiserver",
  "controller-manager",
  "scheduler",
  "agent",
  "feature-gate",
] as const;

export type KarmadaPartName = (typeof KARMADA_PARTS)[number];

/** A field of a Service's spec that can stop calls, or `validity` where a change makes the member refuse the Service. */
export type Alteration = "selector" | "ports" | "internalTrafficPolicy" | "ipFamilies" | "clusterIP" | "validity";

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
  /** What in its cluster's Service is not as the control plane has it. */
  altered?: Alteration[];
  /** It lasts until karmada-controller-manager runs: it says that the manager is down, or waits for it. */
  awaitsController?: boolean;
  /** Only Fairlead's engine would deliver what is missing. */
  awaitsEngine?: boolean;
}
