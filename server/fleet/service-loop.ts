import type { FleetReader } from "@/core/fleet/reader";
import { backoffMs } from "../timing";
import { logUnexpected } from "../unexpected";
import { Dependencies } from "./dependencies";
import type { Store, StoreChange } from "./store";

const RETRY = { firstMs: 1000, maxMs: 30_000 };

export interface Computed<T> {
  /** Undefined when there is no such service. The loop then forgets it. */
  value: T | undefined;
  /** When time alone changes the value, as at the end of a grace period. */
  expiresInMs?: number;
  /** Changes are held back for this long, so that a costly service cannot take all the time. */
  cooldownMs?: number;
  /** The computation caught and logged an error itself. It is retried like one that threw. */
  failed?: boolean;
}

export interface LoopOptions<T> {
  /** What the log calls the computation, as in "diagnosing shop/cart". */
  describe(key: string): string;
  /** Runs again when something that it read through `reader` changes. */
  compute(key: string, reader: FleetReader, previous: T | undefined): Computed<T>;
  /** The service's value for as long as `compute` throws. */
  fallback(key: string, previous: T | undefined): T;
  /** The service needs computing, which the next `current` or `catchUp` does. */
  onStale(key: string, change?: StoreChange): void;
  /** Sees every change, so that the owner can discover services and `invalidate` them. */
  onChange?(change: StoreChange): void;
  /** The source of changes. By default it is the store. */
  subscribe?(listener: (change: StoreChange) => void): () => void;
}

interface Entry<T> {
  value: T;
  /** How many computations in a row have failed. */
  failures: number;
  timer?: NodeJS.Timeout;
  coolUntil?: number;
}

/**
 * Keeps one computed value for each service. A value goes stale when something that it read changes, when it expires,
 * and after a back-off if its computation failed. A failure is logged, and costs no other service anything.
 * The owner decides when stale values are computed, because only it knows what else is waiting.
 */
export class ServiceLoop<T> {
  private readonly entries = new Map<string, Entry<T>>();
  private readonly stale = new Set<string>();
  private readonly dependencies = new Dependencies();
  private readonly unsubscribe: () => void;
  private closed = false;

  constructor(
    private readonly fleet: FleetReader & { store: Store },
    private readonly options: LoopOptions<T>,
  ) {
    const { subscribe = (listener) => fleet.store.subscribe(listener) } = options;
    this.unsubscribe = subscribe((change) => {
      for (const key of new Set(this.dependencies.affectedBy(change))) this.invalidate(key, change);
      options.onChange?.(change);
    });
  }

  has = (key: string) => this.entries.has(key) || this.stale.has(key);

  keys = () => [...new Set([...this.entries.keys(), ...this.stale])];

  /** The values as they were last computed. */
  values = () => Array.from(this.entries.values(), ({ value }) => value);

  hasStale = () => this.stale.size > 0;

  /** Whether some service has not had its first computation. */
  hasUncomputed = () => [...this.stale].some((key) => !this.entries.has(key));

  /** The value as it was last computed. */
  last = (key: string) => this.entries.get(key)?.value;

  /** The value, which is computed first if it is stale. */
  current(key: string): T | undefined {
    if (this.stale.has(key)) this.recompute(key);
    return this.last(key);
  }

  /** Computes stale values, the oldest first, until the time is used up. */
  catchUp(budgetMs: number): void {
    const deadline = performance.now() + budgetMs;
    for (const key of this.stale) {
      if (performance.now() > deadline) return;
      this.recompute(key);
    }
  }

  /** Marks a service as stale, and adds it if it is new. */
  invalidate(key: string, change?: StoreChange): void {
    const entry = this.entries.get(key);
    const coolingMs = entry?.coolUntil === undefined ? 0 : entry.coolUntil - performance.now();
    if (entry && coolingMs > 0) this.invalidateIn(key, entry, coolingMs + 1);
    else {
      this.stale.add(key);
      this.options.onStale(key, change);
    }
  }

  forget(key: string): void {
    clearTimeout(this.entries.get(key)?.timer);
    this.entries.delete(key);
    this.stale.delete(key);
    this.dependencies.forget(key);
  }

  close(): void {
    this.closed = true;
    this.unsubscribe();
    for (const { timer } of this.entries.values()) clearTimeout(timer);
  }

  private invalidateIn(key: string, entry: Entry<T>, delayMs: number): void {
    clearTimeout(entry.timer);
    if (!this.closed) entry.timer = setTimeout(() => this.invalidate(key), delayMs).unref();
  }

  private recompute(key: string): void {
    this.stale.delete(key);
    const previous = this.entries.get(key);
    clearTimeout(previous?.timer);
    const { value, expiresInMs = Infinity, cooldownMs, failed } = this.attempt(key, previous?.value);
    if (value === undefined) {
      this.forget(key);
      return;
    }
    const entry: Entry<T> = {
      value,
      failures: failed ? (previous?.failures ?? 0) + 1 : 0,
      coolUntil: cooldownMs ? performance.now() + cooldownMs : undefined,
    };
    this.entries.set(key, entry);
    const delayMs = failed ? Math.min(expiresInMs, backoffMs(entry.failures, RETRY)) : expiresInMs;
    if (delayMs < Infinity) this.invalidateIn(key, entry, delayMs);
  }

  /** The reads before a throw stay on record, so a change to the object that caused it is tried without a back-off. */
  private attempt(key: string, previous: T | undefined): Computed<T> {
    const { compute, fallback, describe } = this.options;
    try {
      return compute(key, this.dependencies.track(key, this.fleet), previous);
    } catch (error) {
      logUnexpected(describe(key), error);
      return { value: fallback(key, previous), failed: true };
    }
  }
}
