import { type QueryKey, type UseQueryOptions, useQuery, useQueryClient } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import type { Freshness } from "./freshness";
import { useLive } from "./live-provider";

function useFreshness<T>(read: (freshness: Freshness) => T): T | undefined {
  const { freshness } = useLive();
  return useSyncExternalStore(
    freshness.subscribe,
    () => read(freshness),
    () => undefined,
  );
}

function useCachedQuery(queryKey: QueryKey) {
  const cache = useQueryClient().getQueryCache();
  return () => cache.find({ queryKey });
}

/** `useQuery` for a view that shows its own errors. After a refusal it has no data, and an error stays until an answer comes. */
export function useRead<T>(options: UseQueryOptions<T>) {
  const { data, error } = useQuery({ ...options, meta: { showsRefusal: true } });
  const query = useCachedQuery(options.queryKey);
  const refusal = useFreshness((freshness) => freshness.doubtOf(query())?.refusal);
  const failure = useFreshness((freshness) => freshness.doubtOf(query())?.failure);
  return { data: refusal ? undefined : data, error: refusal ?? failure ?? error };
}

export interface Stale {
  currentAt: number;
  /** The event stream from Fairlead's server has failed or fallen silent. */
  lost?: boolean;
  failure?: Error;
}

/** Undefined while the data of the query counts as current. */
export function useQueryStaleness(queryKey: QueryKey): Stale | undefined {
  const query = useCachedQuery(queryKey);
  return useStale(useFreshness((freshness) => freshness.staleness(query())));
}

/** Undefined while all that the page shows counts as current. */
export const usePageStaleness = () => useStale(useFreshness((freshness) => freshness.stalest()));

function useStale(stale: Stale | undefined): Stale | undefined {
  const { status, interruption } = useLive();
  // A snapshot does not age.
  if (status.takenAt) return undefined;
  if (interruption?.lost)
    return { currentAt: stale?.currentAt ?? interruption.heardAt, lost: true, failure: stale?.failure };
  // A tab that has just come back gets a moment to catch up.
  return interruption ? undefined : stale;
}

export const useUnshownRefusal = () => useFreshness((freshness) => freshness.unshownRefusal());

/** Gives a function that tells when a query's data was last known to be current, which is usually now. */
export function useCurrentAt(): (data: object) => Date {
  const { freshness } = useLive();
  return (data) => new Date(freshness.currentAt(data));
}
