import type { Unknown } from "../fleet/reader";
import type { Ageing } from "../flow/ages";
import type { Flow } from "../flow/types";
import type { Text } from "../language/text";

export const PLANNED_KINDS = ["Service", "EndpointSlice"] as const;
export type PlannedKind = (typeof PLANNED_KINDS)[number];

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
  action: "create" | "update" | "delete" | "hand-over" | "adopt";
  kind: PlannedKind;
  name: string;
  provider?: string;
  reason: Text;
  added: string[];
  removed: string[];
  write: Write;
  /** It is safe only after other changes. The engine leaves it to a later plan, which sees those done. */
  waits?: true;
  /** The provider whose slices show that a deletion is right. Without it, the control plane alone shows that. */
  provenIn?: string;
  /** It deletes a copy whose source is gone. Emptying it needs no more proof than any other update. */
  sourceGone?: true;
  /** The next best write, for when this one is refused. */
  instead?: PlannedChange;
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
  | "other-owner"
  | "handing-back"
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
  /** Each one that does not wait is safe by itself, whichever of the others fail. */
  changes: PlannedChange[];
  holds: Hold[];
  /** The provider and consumer pairs for which we hold a copy. */
  covered: string[];
  /** The pairs that Karmada has taken back. */
  handedBack: string[];
  /** The other control planes that own something of this service, whether or not the plan adopts it. */
  otherOwners: string[];
}

export type Intent = "sync" | "stop" | "stop-and-remove-services";

export interface PlanOptions {
  /** Overrides the annotations, for a preview. */
  intent?: Intent;
  /** Adopts the objects of every other owner, whatever the annotations say. For a preview. */
  adopt?: boolean;
  /** The engine's Lease cannot be renewed, so the control plane counts as down even if its watches are still open. */
  cutOff?: boolean;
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
  /** Whether the objects of this other owner are to become ours. */
  adopts(owner: string): boolean;
  /** Why absence from the cluster lists is no proof. Undefined while they are current. */
  listsUnknown?: Unknown;
  plan: Plan;
}
