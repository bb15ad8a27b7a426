import { setImmediate } from "node:timers/promises";

const TURN_MS = 10;

let turn: { endsAt: number; next: Promise<void> } | undefined;

/**
 * Gives a promise to wait for once this turn of the event loop has had its share of background work. Without it, a
 * request would stand behind all that hundreds of watches have sent.
 */
export function overdue(): Promise<void> | undefined {
  turn ??= {
    endsAt: performance.now() + TURN_MS,
    next: setImmediate().then(() => {
      turn = undefined;
    }),
  };
  return performance.now() > turn.endsAt ? turn.next : undefined;
}
