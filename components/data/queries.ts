import { useQuery } from "@tanstack/react-query";
import { type ServiceKind, type ServiceName, servicePath } from "@/core/fleet/service-id";
import type { FormOptions } from "@/core/form/service-form";
import type { ClusterView, ServiceReport, ServiceSummary } from "@/core/report/types";
import { getJson } from "./api";

/** These change with time itself, or with objects that belong to no service, so no event announces them. */
const POLL_MS = 2000;

export const useServices = (initialData?: ServiceSummary[]) =>
  useQuery({
    queryKey: ["services"],
    queryFn: async () => (await getJson<{ services: ServiceSummary[] }>("/services")).services,
    initialData,
  });

export const useService = (id: ServiceName & { kind?: ServiceKind }, initialData?: ServiceReport) =>
  useQuery({
    queryKey: ["service", `${id.namespace}/${id.name}`, id.kind],
    queryFn: () => getJson<ServiceReport>(servicePath(id)),
    initialData,
  });

export const useClusters = (initialData?: ClusterView[]) =>
  useQuery({
    queryKey: ["clusters"],
    queryFn: async () => (await getJson<{ clusters: ClusterView[] }>("/clusters")).clusters,
    initialData,
    refetchInterval: POLL_MS,
  });

export const useFormOptions = (initialData?: FormOptions) =>
  useQuery({
    queryKey: ["form-options"],
    queryFn: () => getJson<FormOptions>("/form-options"),
    initialData,
    refetchInterval: POLL_MS,
  });
