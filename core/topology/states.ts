import type { State, TopologyNode } from "../api/types";

const RANK: Record<State, number> = { failed: 0, warning: 1, unknown: 2, waiting: 3, passed: 4 };

export const worse = (one: State, other: State) => (RANK[other] < RANK[one] ? other : one);

/** Keeps the order among those of one state. */
export const worstFirst = <T extends { state: State }>(items: readonly T[]) =>
  [...items].sort((a, b) => RANK[a.state] - RANK[b.state]);

/** The worst of a node's own faults and of how its services fare. */
export const stateOfNode = ({ status, faults }: Pick<TopologyNode, "status" | "faults">) =>
  worse(status.state, faults[0]?.state ?? "passed");

export const isTrouble = (state: State) => state === "failed" || state === "warning";
