import type { Query, QueryClient } from "@tanstack/react-query";

const REST_PER_DRAWING = 2;
const MAX_REST_MS = 1000;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Events do not refetch these. A dialog must not change while the user reads it, and neither a slow cluster's YAML nor
 * a locked history may delay the rest.
 */
const APART: unknown[] = ["sync-preview", "review", "batch", "repairs", "contexts", "object", "history"];

export const followsEvents = ({ queryKey: [view] }: Query) => !APART.includes(view);

/** Waits for the answers to be drawn, and then longer. Drawing without a break would leave a slow browser no time for the user. */
async function drawAndRest(): Promise<void> {
  const start = performance.now();
  await sleep(0);
  await new Promise(requestAnimationFrame);
  await sleep(0);
  await sleep(Math.min((performance.now() - start) * REST_PER_DRAWING, MAX_REST_MS));
}

/** Refetches what has changed, one round at a time, so that a burst of events neither piles up requests nor loses the last change. */
export function refresher(client: QueryClient): (services: string[] | "all") => void {
  let pending: Set<string> | "all" | undefined;
  let running = false;
  const run = async () => {
    running = true;
    while (pending) {
      const changed = pending;
      pending = undefined;
      const predicate = (query: Query) => {
        const [view, service] = query.queryKey;
        if (changed === "all") return followsEvents(query);
        return view === "services" || (view === "service" && changed.has(service as string));
      };
      // React Query joins a first fetch that is under way, though its answer may be older than the change.
      const joined = client
        .getQueryCache()
        .findAll({ predicate, fetchStatus: "fetching" })
        .filter(({ state }) => state.data === undefined);
      await client.invalidateQueries({ predicate });
      await client.invalidateQueries({ predicate: (query) => joined.includes(query) });
      await drawAndRest();
    }
    running = false;
  };
  return (services) => {
    pending = services === "all" || pending === "all" ? "all" : new Set([...(pending ?? []), ...services]);
    if (!running) void run();
  };
}
