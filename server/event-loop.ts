import { setImmediate } from "node:timers/promises";

/** How long background work may run in one iteration of the event loop. */
const BUDGET_MS = 10;

let iteration: { deadline: number; next: Promise<void> } | undefined;

/**
 * Returns a promise for the next iteration of the event loop if background work has used up this one's budget.
 * Without that wait, an HTTP request would queue behind all the events that hundreds of watches have sent.
 */
export function yieldIfBusy(): Promise<void> | undefined {
  iteration ??= {
    deadline: performance.now() + BUDGET_MS,
    next: setImmediate().then(() => {
      iteration = undefined;
    }),
  };
  return performance.now() > iteration.deadline ? iteration.next : undefined;
}
