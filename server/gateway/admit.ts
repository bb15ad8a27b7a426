import { type Holders, heldBy } from "@/core/gateway/allocate";
import { failed } from "@/core/gateway/report";
import type { ServicePlan } from "@/core/gateway/types";
import type { Statuses } from "./statuses";

/**
 * Leaves a service alone if another provider wrote its status. Until the author is known, a service that has ports
 * keeps them, and a new one waits.
 */
export function admit(plan: ServicePlan, statuses: Statuses, holders: Holders = new Map()): ServicePlan | undefined {
  const author = statuses.authorOf(plan.mcs);
  if (author === "other") return { ...plan, listeners: [], refusals: [{ reason: "other-provider" }] };
  const failure = statuses.failureOf(plan.service);
  const waits = !author && heldBy(plan, holders).length === 0;
  if (waits && !failure) return undefined;
  return {
    ...plan,
    listeners: waits ? [] : plan.listeners,
    refusals: [...plan.refusals, ...(failure ? [failed(failure)] : [])],
  };
}
