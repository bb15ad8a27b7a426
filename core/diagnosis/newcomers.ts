import type { Aged } from "./grace";
import { feels, lacksReadyEndpoints, type Outlet } from "./outlets";
import { CATCH_UP_MS, type Timing } from "./timing";

/** Whether the outlet was declared within the grace period, and has had no endpoint yet. */
export function isNewcomer({ name, supply, declaredAt }: Outlet, { ages, past }: Timing): boolean {
  if (!ages || (supply !== "none" && supply !== "unread")) return false;
  // A consumer that joins a broken service gets no grace period, or the service would look better for it.
  const eligible = past?.standings.get(name)?.newcomer ?? past?.health !== "broken";
  return eligible && ages.isYoung(`outlet ${name}`, declaredAt);
}

/** Whether an outlet without endpoints may be given time, and is shown as converging. */
export function isStarting({ name, supply }: Outlet, newcomer: boolean, aged: Aged[], { now, past, graceMs }: Timing) {
  if (!lacksReadyEndpoints(supply) || !graceMs) return false;
  const errors = aged.filter(({ draft }) => draft.severity === "error" && !draft.covered && feels(name, draft));
  // If it has errors and none of them is transient, waiting will not help.
  if (newcomer) return errors.length === 0 || errors.some(({ young }) => young);
  // A first diagnosis may read a provider just after a change, and the consumer just before the copy arrives.
  const justBegan = ({ young, beganAt = -Infinity }: Aged) => young && now - beganAt < CATCH_UP_MS;
  return !past && errors.length > 0 && errors.every(justBegan);
}
