import type { Scope } from "./scope";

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
