import type { Alteration, Scope } from "./scope";

/** Findings that follow from the same causes. An entry joins a family with `family`. */
export const SLICE_FAULTS = "slice faults";
export const SERVICE_FAULTS = "Service faults";
export const BACKEND_FAULTS = "backend faults";

export type Family = typeof SLICE_FAULTS | typeof SERVICE_FAULTS | typeof BACKEND_FAULTS;

/** Whether this very cause accounts for this very effect. */
type Relation = (cause: Scope, effect: Scope) => boolean;

/** Findings that follow from a cause, and so are no root cause beside it. */
export interface Consequence {
  /** Codes and families. */
  effects: string[];
  /** Without it, the cause explains them wherever they are. */
  when?: Relation;
}

export const inSameCluster: Relation = (cause, effect) => effect.cluster === cause.cluster;

/** A consumer lacks the endpoints of the cause's cluster, and of no other provider. */
export const SLICES_FROM_CLUSTER: Consequence = {
  effects: [SLICE_FAULTS],
  when: (cause, { providers }) => providers?.length === 1 && providers[0] === cause.cluster,
};

/** Karmada collects no slices from a provider that lacks the Service or its export. */
export const NOTHING_TO_COLLECT: Consequence = {
  effects: [SLICE_FAULTS],
  when: (cause, effect) => cause.providers !== undefined && inSameCluster(cause, effect) && effect.hop === "collected",
};

/** A fault that all consumers feel may be why no provider has an endpoint. */
export const EMPTY_PROVIDERS: Consequence = {
  effects: ["no-ready-endpoints"],
  when: ({ consumers, severity }) => consumers === undefined && severity !== "info",
};

export const NO_ADDRESS: Consequence = { effects: ["load-balancer-unserved"] };

/** Everything that fails in a member whose namespace cannot hold objects. */
export const WITHOUT_NAMESPACE: Consequence[] = [
  {
    effects: [SLICE_FAULTS, SERVICE_FAULTS, BACKEND_FAULTS, "export-not-propagated", "sync-failing"],
    when: inSameCluster,
  },
  EMPTY_PROVIDERS,
];

/** The copies are out of date only in the slices that the cause is about. */
export const SAME_SLICES: Relation = (cause, { slices = [] }) =>
  slices.length > 0 && slices.every((name) => cause.slices?.includes(name));

const following = (alteration: Alteration, effects: string[], when = inSameCluster): Consequence => ({
  effects,
  when: (cause, effect) => cause.altered?.includes(alteration) === true && when(cause, effect),
});

/** What follows where a member's Service is not the control plane's. */
export const ALTERED_SERVICE: Consequence[] = [
  following("selector", ["selector-matches-nothing"]),
  following("selector", ["no-ready-endpoints"], ({ providers }) => providers !== undefined),
  following("ports", ["port-name-mismatch", "target-port-unresolved", "target-port-undeclared"]),
  // A provider's slices take their ports from its Service, and then fit no consumer's.
  following("ports", ["port-name-mismatch"], ({ cluster }, { providers = [] }) =>
    providers.some((each) => each === cluster),
  ),
  following("internalTrafficPolicy", ["traffic-policy-local"]),
  following("ipFamilies", ["ip-family-mismatch"]),
  following("clusterIP", ["headless-mismatch"]),
  following("validity", ["service-not-applied"]),
];
