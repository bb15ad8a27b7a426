import { LRUCache } from "lru-cache";

export const CAPACITY = 10_000;

/** A bounded cache. Using an entry does not extend its life, and an expired one leaves memory, as it may hold a token. */
export const expiringCache = <Value extends NonNullable<unknown>>(ttl: number) =>
  new LRUCache<string, Value>({ max: CAPACITY, ttl, ttlAutopurge: true, ttlResolution: 0, perf: performance });
