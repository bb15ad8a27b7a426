import type { Aged } from "./grace";
import { feels, lacksReadyEndpoints, type Outlet } from "./outlets";
import { CATCH_UP_MS, type Timing } from "./timing";

/** Whether the outlet is younger than the grace, and has had no endpoint yet. */
export function isNewcomer({ name, supply, declaredAt }: Outlet, { ages, past }: Timing): boolean {
  if (!ages || (supply !== "none" && supply !== "unread")) return false;
  // A service that is broken stays so until endpoints arrive, whoever joins it.
  const eligible = past?.standings.get(name)?.newcomer ?? past?.health !== "broken";
  return eligible && ages.isYoung(`outlet ${name}`, declaredAt);
}

/** Whether an outlet without endpoints may be given time, and is shown as converging. */
export function isStarting({ name, supply }: Outlet, newcomer: boolean, aged: Aged[], { now, past, graceMs }: Timing) {
  if (!lacksReadyEndpoints(supply) || !graceMs) return false;
  const errors = aged.filter(({ draft }) => draft.severity === "error" && !draft.covered && feels(name, draft));
  // Waiting is of no use where every error is of a kind that does not pass.
  if (newcomer) return errors.length === 0 || errors.some(({ young }) => young);
  // A single look at two clusters can fall between a change and its copy.
  const justBegan = ({ young, beganAt = -Infinity }: Aged) => young && now - beganAt < CATCH_UP_MS;
  return !past && errors.length > 0 && errors.every(justBegan);
}
