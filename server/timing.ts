import { setTimeout as sleep } from "node:timers/promises";

/** Sleeps. If the signal aborts, it resolves early and does not throw. */
export const pause = (ms: number, signal?: AbortSignal) => sleep(ms, undefined, { signal }).catch(() => undefined);

/** Exponential, with jitter so that many clients do not retry at the same moment. */
export const backoffMs = (failures: number, { firstMs, maxMs }: { firstMs: number; maxMs: number }) =>
  Math.min(firstMs * 2 ** Math.min(failures - 1, 20), maxMs) * (0.5 + Math.random() / 2);

/** Polls until the check holds. Returns whether it did in time. */
export async function until(
  check: () => boolean | Promise<boolean>,
  timeoutMs: number,
  intervalMs = 25,
): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (!(await check())) {
    if (Date.now() >= deadline) return false;
    await pause(intervalMs);
  }
  return true;
}
