import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ServiceId, type ServiceKind, type ServiceName, servicePath } from "@/core/fleet/service-id";
import type { FeedPage, FormOptions } from "@/core/report/types";
import type { ClusterReport, ClusterView, History, Hit, ObjectView, ServiceReport } from "@/core/report/views";
import { getJson } from "./api";

/** These change with time itself, or with objects that belong to no service, so no event announces them. */
const POLL_MS = 2000;

export const useService = (id: ServiceName & { kind?: ServiceKind }, initialData?: ServiceReport) =>
  useQuery({
    queryKey: ["service", `${id.namespace}/${id.name}`, id.kind],
    queryFn: () => getJson<ServiceReport>(`${servicePath({ ...id, kind: undefined })}?kind=${id.kind ?? ""}`),
    initialData,
  });

export const useObjects = (id: ServiceId) =>
  useQuery({
    queryKey: ["service", `${id.namespace}/${id.name}`, id.kind, "objects"],
    queryFn: async () => (await getJson<{ objects: ObjectView[] }>(servicePath(id, "/objects"))).objects,
  });

export const useClusters = (initialData?: ClusterView[]) =>
  useQuery({
    queryKey: ["clusters"],
    queryFn: async () => (await getJson<{ clusters: ClusterView[] }>("/clusters")).clusters,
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
  useQuery({
    queryKey: ["services", "cluster", name],
    queryFn: () => getJson<ClusterReport & { cluster: ClusterView }>(`/clusters/${encodeURIComponent(name)}`),
    refetchInterval: POLL_MS,
  });

export const useFeeds = (cluster: string, limit: number) =>
  useQuery({
    queryKey: ["services", "feeds", cluster, limit],
    queryFn: () => getJson<FeedPage>(`/feeds?${new URLSearchParams({ cluster, limit: String(limit) })}`),
    placeholderData: keepPreviousData,
  });

/** The answer carries its text, as it stays on show until that of the next letters comes. */
export const useSearch = (text: string) =>
  useQuery({
    queryKey: ["search", text],
    queryFn: async () => ({ text, ...(await getJson<{ hits: Hit[] }>(`/search?q=${encodeURIComponent(text)}`)) }),
    placeholderData: keepPreviousData,
  });

export const useHistory = (id: ServiceId) =>
  useQuery({
    queryKey: ["service", `${id.namespace}/${id.name}`, id.kind, "history"],
    queryFn: () =>
      getJson<History & { now: number; eventsRead: boolean; withheld?: string }>(servicePath(id, "/history")),
    refetchInterval: POLL_MS,
  });

export const useObjectYaml = ({ namespace, name, kind }: ServiceId, key: string) =>
  useQuery({
    queryKey: ["object", key],
    queryFn: async () =>
      (
        await getJson<{ yaml: string }>(
          `${servicePath({ namespace, name }, "/object")}?${new URLSearchParams({ kind, key })}`,
        )
      ).yaml,
  });
