import type { Unknown } from "../fleet/reader";
import type { Ageing } from "../flow/ages";
import type { Flow } from "../flow/types";
import type { Text } from "../language/text";

export type PlannedKind = "Service" | "EndpointSlice";

/** An object in the form in which it is sent to an apiserver. */
export interface WireObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace: string;
    labels: Record<string, string>;
    annotations: Record<string, string>;
    finalizers?: string[];
  };
  [field: string]: unknown;
}

export interface Precondition {
  uid: string;
  resourceVersion: string;
}

export type Write = { cluster: string; kind: PlannedKind | "Work"; namespace: string; name: string } & (
  | { verb: "create"; body: WireObject }
  | { verb: "replace"; body: WireObject; expect: Precondition }
  | { verb: "patch"; body: { metadata?: object; spec?: object }; expect: Precondition }
  | { verb: "delete"; expect: Precondition }
);

export interface PlannedChange {
  /** The member that it is for. Through a Work, the write itself goes to the control plane. */
  cluster: string;
  via: "direct" | "work";
  action: "create" | "update" | "delete" | "hand-over";
  kind: PlannedKind;
  name: string;
  provider?: string;
  reason: Text;
  added: string[];
  removed: string[];
  write: Write;
}

export type HoldCode =
  | "not-allowed"
  | "loading"
  | "unreadable"
  | "no-route"
  | "no-service"
  | "no-consumers"
  | "namespace-missing"
  | "grace"
  | "karmada-decides"
  | "overlap"
  | "name-taken"
  | "dead-endpoints"
  | "slices-follow"
  | "service-kept"
  | "removal-pending"
  | "work-overwrites";

/** Something that the engine will not do, or not yet, and why. */
export interface Hold {
  cluster?: string;
  code: HoldCode;
  reason: Text;
}

/** The plan was made without something that could not be read. */
export const isForLackOfReads = ({ code }: Hold) => code === "loading" || code === "unreadable";

export interface Plan {
  /** Within each cluster, in the order in which they must be applied. */
  changes: PlannedChange[];
  holds: Hold[];
  /** The provider and consumer pairs for which we hold a copy. */
  covered: string[];
  /** The pairs that Karmada has taken back. */
  handedBack: string[];
}

export type Intent = "sync" | "stop" | "stop-and-remove-services";

export interface PlanOptions {
  /** Overrides the annotations, for a preview. */
  intent?: Intent;
  /** Patterns with `*`. Undefined for the default. */
  namespaces?: readonly string[];
  ages: Ageing;
  /** Pairs that we covered a moment ago, so that a slice which is replaced by another does not wait again. */
  recentlyCovered?: ReadonlySet<string>;
}

export interface PlanContext extends PlanOptions {
  flow: Flow;
  intent: Intent;
  owner: string;
  /** Why absence from the cluster lists is no proof. Undefined while they are current. */
  listsUnknown?: Unknown;
  plan: Plan;
}
