import { msg, type Text } from "../language/text";
import type { Kind, ObjectOf } from "../objects/kinds";

/** The control plane's key among the clusters. No member can have it, as it is no valid name. */
export const HUB = "@hub";

export const WHY_UNKNOWN = [
  "loading",
  "unreachable",
  "untrusted",
  "unauthorized",
  "forbidden",
  "not-served",
  "no-route",
  "wrong-cluster",
  "not-captured",
  "internal-error",
] as const;
export type WhyUnknown = (typeof WHY_UNKNOWN)[number];

/** The servers of the control plane that a request for a member passes on its way through the cluster proxy. */
export const PROXY_PARTS = ["apiserver", "aggregated-apiserver"] as const;

export interface Unknown {
  why: WhyUnknown;
  /** The cause, in a sentence. */
  message: Text;
  nextStep?: Text;
  /** When the read was last known to be current, in epoch milliseconds. Absent if it never was. */
  since?: number;
  /** The part of Karmada that is down, where the fault is not the cluster's own. */
  part?: (typeof PROXY_PARTS)[number];
}

/** A read that failed by a fault in Fairlead, which says nothing about the cluster. */
export const INTERNAL_ERROR: Unknown = {
  why: "internal-error",
  message: msg("Fairlead met an internal error."),
  nextStep: msg('Look for "Internal error" in Fairlead\'s log, and report it.'),
};

/** Whether a read failed for a reason that can pass without anyone changing a setting. */
export const isTemporary = (unknown: Unknown | undefined) =>
  unknown?.why === "loading" || unknown?.why === "unreachable" || unknown?.why === "internal-error";

/** Unknown is not empty: `items` exists only for a read that is complete and current. */
export type Read<T> =
  | { items: readonly T[]; unknown?: undefined; lastKnown?: undefined }
  | { items?: undefined; unknown: Unknown; lastKnown?: readonly T[] };

export interface Access {
  route: "context" | "proxy" | "none" | "snapshot";
  /** The flags that point kubectl at this cluster. */
  kubectlFlags: string[];
}

/** What the pure code knows of a fleet, whether it is live or a snapshot. */
export interface FleetReader {
  readonly controlPlane: string;
  read<K extends Kind>(cluster: string, kind: K, topic: string): Read<ObjectOf<K>>;
  /** The members that hold an object of the kind under the topic. */
  holders(kind: Kind, topic: string): string[];
  members(): string[];
  access(cluster: string): Access;
}

/** The objects as they were when the cluster last answered. Fit to show, but never a basis for deleting. */
export const latest = <T>(read: Read<T>) => read.items ?? read.lastKnown;

/** A kind that the apiserver does not serve has no objects. */
export const itemsIfServed = <T>(read: Read<T>) => (read.unknown?.why === "not-served" ? [] : read.items);
