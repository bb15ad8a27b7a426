import type { Query, QueryClient } from "@tanstack/react-query";

/** Fetches again what has changed, one round at a time, so that a storm neither piles up requests nor loses the last change. */
export function refresher(client: QueryClient): (services: string[] | "all") => void {
  let pending: Set<string> | "all" | undefined;
  let running = false;
  const run = async () => {
    running = true;
    while (pending) {
      const changed = pending;
      pending = undefined;
      const predicate = ({ queryKey: [view, service] }: Query) =>
        view !== "sync-preview" &&
        view !== "review" &&
        (changed === "all" || view === "services" || (view === "service" && changed.has(service as string)));
      // React Query joins a first fetch that is under way, though its answer may be older than the change.
      const joined = client
        .getQueryCache()
        .findAll({ predicate, fetchStatus: "fetching" })
        .filter(({ state }) => state.data === undefined);
      await client.invalidateQueries({ predicate });
      await client.invalidateQueries({ predicate: (query) => joined.includes(query) });
    }
    running = false;
  };
  return (services) => {
    pending = services === "all" || pending === "all" ? "all" : new Set([...(pending ?? []), ...services]);
    if (!running) void run();
  };
}
