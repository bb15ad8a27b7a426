import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type {
  ClusterReport,
  ClusterView,
  DrainList,
  FormOptions,
  ObjectView,
  SearchResult,
  SelectionView,
  ServiceReport,
  Topology,
  WhatIfView,
} from "@/core/api/types";
import { type ServiceId, servicePath } from "@/core/fleet/service-id";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import type { Worded } from "@/core/language/text";
import type { ServiceName } from "@/core/objects/meta";
import { useT } from "../language/use-t";
import { getJson } from "./api";
import { useLive } from "./live-provider";
import { useQueryStaleness, useRead } from "./use-freshness";
import { useUrlState } from "./use-url-state";

/** For views that change as time passes, or with objects that belong to no service. No event announces either. */
export const POLL_MS = 2000;

export function useService(id: ServiceName & { kind?: ServiceKind }, initialData?: Worded<ServiceReport>) {
  const { loading, progress } = useLive().status;
  return useRead({
    queryKey: ["service", `${id.namespace}/${id.name}`, id.kind],
    queryFn: () => getJson<Worded<ServiceReport>>(`${servicePath({ ...id, kind: undefined })}?kind=${id.kind ?? ""}`),
    initialData,
    // Until the fleet is loaded, no watch may be there to announce a change.
    refetchInterval: (loading || progress !== undefined) && POLL_MS,
  });
}

/** The object whose drawer is open stays listed when it goes, so that the drawer can say what became of it. */
export function useObjects(id: ServiceId) {
  const t = useT();
  const { data, error } = useRead({
    queryKey: ["service", `${id.namespace}/${id.name}`, id.kind, "objects"],
    queryFn: async () => (await getJson<{ objects: Worded<ObjectView>[] }>(servicePath(id, "/objects"))).objects,
  });
  const [opened] = useUrlState("object");
  const [last, setLast] = useState<Worded<ObjectView>>();
  const listed = data?.find(({ key }) => key === opened);
  if (listed && listed !== last) setLast(listed);
  const kept = !listed && last?.key === opened ? [{ ...last, note: t("No longer seen") }] : [];
  return { data: data && [...data, ...kept], error };
}

export const useClusters = (initialData?: Worded<ClusterView>[]) =>
  useRead({
    queryKey: ["clusters"],
    queryFn: async () => (await getJson<{ clusters: Worded<ClusterView>[] }>("/clusters")).clusters,
    initialData,
    refetchInterval: POLL_MS,
  });

/** `service` is `namespace/name` of the one whose Pods are counted, or empty. */
export const useFormOptions = (service: string) =>
  useQuery({
    queryKey: ["form-options", service],
    queryFn: () => getJson<FormOptions>(`/form-options?service=${encodeURIComponent(service)}`),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.loading ? 200 : POLL_MS),
  });

// A key that starts with "services" is fetched again when any service changes.

export const useCluster = (name: string) =>
  useRead({
    queryKey: ["services", "cluster", name],
    queryFn: () =>
      getJson<Worded<ClusterReport> & { cluster: Worded<ClusterView> }>(`/clusters/${encodeURIComponent(name)}`),
    refetchInterval: POLL_MS,
  });

export const useDrains = () =>
  useQuery({
    queryKey: ["services", "drains"],
    queryFn: () => getJson<Worded<DrainList>>("/drains"),
    refetchOnMount: false,
  }).data?.drains ?? [];

/** `choice` holds the filters and the folded regions. */
export const useTopology = (choice: Record<string, string>) =>
  useRead({
    queryKey: ["services", "topology", choice],
    queryFn: () => getJson<Worded<Topology>>(`/topology?${new URLSearchParams(choice)}`),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });

/** `choice` also names a node or an arrow. */
export const useTopologyServices = (choice: Record<string, string>, limit: number) =>
  useRead({
    queryKey: ["services", "topology", choice, limit],
    queryFn: () =>
      getJson<Worded<SelectionView>>(`/topology/services?${new URLSearchParams({ ...choice, limit: String(limit) })}`),
    placeholderData: keepPreviousData,
  });

/** `limit` is how many services of each outcome are wanted. */
export const useWhatIf = (cluster: string, limit: number) =>
  useRead({
    queryKey: ["services", "what-if", cluster, limit],
    queryFn: () => getJson<Worded<WhatIfView>>(`/clusters/${encodeURIComponent(cluster)}/what-if?limit=${limit}`),
    placeholderData: keepPreviousData,
  });

/** The result includes its search text, because it stays on show until the result for the next keystroke arrives. */
export const useSearch = (text: string) =>
  useRead({
    queryKey: ["services", "search", text],
    queryFn: async () => ({
      text,
      ...(await getJson<Worded<SearchResult>>(`/search?q=${encodeURIComponent(text)}`)),
    }),
    placeholderData: keepPreviousData,
  });

/** It is polled from the apiserver, as no event tells of a field that the server's cache leaves out. */
export function useObjectYaml({ namespace, name, kind }: ServiceId, key: string) {
  const queryKey = ["object", key];
  const path = `${servicePath({ namespace, name }, "/object")}?${new URLSearchParams({ kind, key })}`;
  const { data, error } = useRead({
    queryKey,
    queryFn: async () => ({ ...(await getJson<{ yaml: string }>(path)), readAt: Date.now() }),
    refetchInterval: !useLive().status.takenAt && POLL_MS,
  });
  return { data, error, stale: useQueryStaleness(queryKey) };
}
