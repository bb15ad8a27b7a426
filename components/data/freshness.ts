import { notifyManager, type Query, type QueryCache, type QueryCacheNotifyEvent } from "@tanstack/react-query";
import { isRefusal } from "./api";
import { SILENCE_MS } from "./follow-events";
import { followsEvents } from "./refresher";

/** How long a refetch may take before the data on the page counts as stale. */
const PATIENCE_MS = 10_000;
/** The same for data that is old already, as in a tab that was hidden. */
const PATIENCE_WHEN_OLD_MS = 2000;
const CHECK_MS = 1000;

/** Why a query's data may not be current. It lasts until the query next succeeds. */
export interface Doubt {
  currentAt: number;
  /** Since when an answer has been awaited. */
  askedAt?: number;
  failure?: Error;
  /** A 401, 403 or 404. It is kept through later failures, so that they do not bring the refused data back. */
  refusal?: Error;
}

const showsData = (query: Query) => query.observers.some((each) => each.getCurrentResult().data !== undefined);

/** Tracks when each query's data was last current. Data is current while the event stream works and no fetch fails or hangs. */
export class Freshness {
  private readonly doubts = new WeakMap<Query, Doubt>();
  /** The router uses a page's first data again when the user goes back. */
  private readonly firstSeen = new WeakMap<object, number>();
  private stream: "heard" | "paused" | "lost" = "heard";

  constructor(private readonly cache: QueryCache) {
    cache.subscribe((event) => this.note(event));
  }

  /** Time alone makes data stale, so the listener is also called every second. */
  subscribe = (listener: () => void) => {
    const unsubscribe = this.cache.subscribe(notifyManager.batchCalls(listener));
    const timer = setInterval(listener, CHECK_MS);
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  };

  /** From `heardAt` on, changes may have been missed. */
  streamEnded(how: "paused" | "lost", heardAt: number): void {
    this.stream = how;
    for (const query of this.cache.getAll()) this.doubt(query, heardAt);
  }

  /** The stream is back, and every query is about to be fetched again. */
  streamHeard(): void {
    if (this.stream === "heard") return;
    this.stream = "heard";
    for (const query of this.cache.getAll()) this.ask(query);
  }

  doubtOf = (query: Query | undefined) => query && this.doubts.get(query);

  /** Undefined while the data counts as current. */
  staleness(query: Query | undefined): Doubt | undefined {
    const doubt = this.doubtOf(query);
    if (!doubt || doubt.failure || this.stream !== "heard") return doubt;
    const now = Date.now();
    const patience = now - doubt.currentAt > SILENCE_MS ? PATIENCE_WHEN_OLD_MS : PATIENCE_MS;
    return now - (doubt.askedAt ?? now) >= patience ? doubt : undefined;
  }

  /** The oldest stale data that the page shows. */
  stalest = (): Doubt | undefined =>
    this.shown()
      .flatMap((query) => (showsData(query) && this.staleness(query)) || [])
      .filter(({ refusal }) => !refusal)
      .sort((a, b) => a.currentAt - b.currentAt)[0];

  /** A refusal that no view shows by itself. */
  unshownRefusal = (): Error | undefined =>
    this.shown().flatMap((query) => (!query.meta?.showsRefusal && this.doubtOf(query)?.refusal) || [])[0];

  /** When the data of a query was last known to be current. */
  currentAt(data: unknown): number {
    const query = this.cache.getAll().find(({ state }) => state.data === data);
    return this.doubtOf(query)?.currentAt ?? Date.now();
  }

  private shown = () => this.cache.findAll({ type: "active", predicate: followsEvents });

  private note(event: QueryCacheNotifyEvent): void {
    if (event.type !== "updated") return;
    const { query, action } = event;
    if (action.type === "fetch") this.ask(query);
    if (action.type === "success") {
      if (this.stream === "heard") this.doubts.delete(query);
      else this.doubts.set(query, { currentAt: Date.now() });
    }
    if (action.type === "error") {
      const doubt = this.doubt(query, Date.now());
      const failure: Error = action.error;
      this.doubts.set(query, { ...doubt, failure, refusal: isRefusal(failure) ? failure : doubt.refusal });
    }
  }

  private ask(query: Query): void {
    const doubt = this.doubt(query, Date.now());
    if (doubt.askedAt === undefined) this.doubts.set(query, { ...doubt, askedAt: Date.now() });
  }

  private doubt(query: Query, followedUntil: number): Doubt {
    const doubt = this.doubts.get(query) ?? { currentAt: this.lastCurrent(query, followedUntil) };
    this.doubts.set(query, doubt);
    return doubt;
  }

  private lastCurrent(query: Query, followedUntil: number): number {
    const { data, dataUpdatedAt, dataUpdateCount } = query.state;
    if (!data) return followedUntil;
    if (dataUpdateCount === 0) {
      if (!this.firstSeen.has(data)) this.firstSeen.set(data, dataUpdatedAt);
      return this.firstSeen.get(data) ?? dataUpdatedAt;
    }
    // No event announces a change to polled data, so it is only as current as its last fetch.
    const polled = query.observers.some(({ options }) => options.refetchInterval);
    return polled ? dataUpdatedAt : Math.max(dataUpdatedAt, followedUntil);
  }
}
