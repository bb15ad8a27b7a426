import { keepPreviousData } from "@tanstack/react-query";
import type { FleetHistory, History } from "@/core/api/types";
import { servicePath } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import type { Worded } from "@/core/language/text";
import type { ServiceName } from "@/core/objects/meta";
import { getJson } from "../data/api";
import { useLive } from "../data/live-provider";
import { POLL_MS } from "../data/queries";
import { useQueryStaleness, useRead } from "../data/use-freshness";

/** A fault of the history's marks only the history as old, and never the rest of the page. */
function useHistoryAt<T>(path: string, query: Record<string, string>) {
  const queryKey = ["history", path, query];
  const read = useRead({
    queryKey,
    queryFn: () => getJson<Worded<T>>(`${path}?${new URLSearchParams(query)}`),
    placeholderData: keepPreviousData,
    refetchInterval: !useLive().status.takenAt && POLL_MS,
  });
  return { ...read, stale: useQueryStaleness(queryKey) };
}

export const useFleetHistory = (query: Record<string, string>) => useHistoryAt<FleetHistory>("/history", query);

export type AskedService = ServiceName & { kind?: ServiceKind };

export const useServiceHistory = ({ namespace, name, kind }: AskedService, period: Record<string, string>) =>
  useHistoryAt<History>(servicePath({ namespace, name }, "/history"), { kind: kind ?? "", ...period });
