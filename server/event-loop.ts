import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";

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

const NEXT_PAGE_MS = 100;
const turns = pLimit(1);
const waiting: (() => void)[] = [];
let unpackedAt = -Infinity;

/**
 * A fleet's lists arrive all at once. They are unpacked one at a time, so that memory stays low and our own server can
 * answer requests in between.
 */
export const unpackInTurn = <T>(unpack: () => T, goesNext: boolean) =>
  new Promise<void>((start) => {
    waiting[goesNext ? "unshift" : "push"](start);
    void turns(async () => {
      await setImmediate();
      unpackedAt = performance.now();
      waiting.shift()?.();
    });
  }).then(unpack);

/** Whether lists are arriving about as fast as they can be unpacked. */
export const isUnpacking = () => performance.now() - unpackedAt < NEXT_PAGE_MS;
