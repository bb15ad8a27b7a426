import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { type Clusters, GOALS, type ServiceForm } from "@/core/form/service-form";
import { setUrlState } from "../data/use-url-state";

const parseClusters = (text: string | null) =>
  text === null ? undefined : text === "*" ? "all" : text.split(",").filter(Boolean);
// An empty value would drop out of the URL, and a list that was emptied would come back on a reload.
const formatClusters = (value: Clusters) => (value === "all" ? "*" : value.join() || ",");

/**
 * The form's values. `update` mirrors the user's change in the URL, so that a reload loses nothing.
 * `suggest` leaves the URL alone.
 */
export function useDraft(start: ServiceForm) {
  const parameters = useSearchParams();
  const [form, setForm] = useState<ServiceForm>({
    goal: GOALS.find((goal) => goal === parameters.get("goal")) ?? start.goal,
    namespace: start.namespace || (parameters.get("namespace") ?? ""),
    name: start.name || (parameters.get("name") ?? ""),
    providers: parseClusters(parameters.get("providers")) ?? start.providers,
    consumers: parseClusters(parameters.get("consumers")) ?? start.consumers,
    headless: parameters.has("headless") ? parameters.get("headless") === "true" : start.headless,
    sync: parameters.has("sync") ? parameters.get("sync") === "true" : start.sync,
  });
  const suggest = (change: Partial<ServiceForm>) => setForm((previous) => ({ ...previous, ...change }));
  const update = (change: Partial<ServiceForm>) => {
    suggest(change);
    setUrlState(
      Object.fromEntries(
        Object.entries(change).map(([field, value]) => [
          field,
          field === "providers" || field === "consumers" ? formatClusters(value as Clusters) : String(value),
        ]),
      ),
    );
  };
  return { form, update, suggest };
}
