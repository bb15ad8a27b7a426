import type { QueryClient } from "@tanstack/react-query";

/** Fetches again what has changed, one round at a time, so that a storm neither piles up requests nor loses the last change. */
export function refresher(client: QueryClient): (services: string[] | "all") => void {
  let pending: Set<string> | "all" | undefined;
  let running = false;
  const run = async () => {
    running = true;
    while (pending) {
      const changed = pending;
      pending = undefined;
      await client.invalidateQueries({
        predicate: ({ queryKey: [view, service] }) =>
          view !== "sync-preview" &&
          view !== "review" &&
          (changed === "all" || view === "services" || (view === "service" && changed.has(service as string))),
      });
    }
    running = false;
  };
  return (services) => {
    pending = services === "all" || pending === "all" ? "all" : new Set([...(pending ?? []), ...services]);
    if (!running) void run();
  };
}
