import { useSearchParams } from "next/navigation";
import { useState } from "react";
import type { ServiceForm } from "@/core/form/service-form";
import { setUrlState } from "../data/use-url-state";

const parseClusters = (text: string | null) => (text === "*" ? "all" : (text ?? "").split(",").filter(Boolean));
const formatClusters = (value: ServiceForm["providers"]) => (value === "all" ? "*" : value.join());

/** The form's values, mirrored in the URL so that a reload loses nothing. */
export function useDraft(): [ServiceForm, (change: Partial<ServiceForm>) => void] {
  const parameters = useSearchParams();
  const [form, setForm] = useState<ServiceForm>({
    namespace: parameters.get("namespace") ?? "",
    name: parameters.get("name") ?? "",
    providers: parseClusters(parameters.get("providers")),
    consumers: parseClusters(parameters.get("consumers")),
  });
  const update = (change: Partial<ServiceForm>) => {
    const next = { ...form, ...change };
    setForm(next);
    setUrlState({ ...next, providers: formatClusters(next.providers), consumers: formatClusters(next.consumers) });
  };
  return [form, update];
}
