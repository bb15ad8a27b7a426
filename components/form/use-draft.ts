import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { type Clusters, GOALS, type ServiceForm } from "@/core/form/service-form";
import { setUrlState } from "../data/use-url-state";

const parseClusters = (text: string | null) =>
  text === null ? undefined : text === "*" ? "all" : text.split(",").filter(Boolean);
// An empty value would drop out of the URL, and a list that was emptied would come back on a reload.
const formatClusters = (value: Clusters) => (value === "all" ? "*" : value.join() || ",");

function changesIn(parameters: URLSearchParams): Partial<ServiceForm> {
  const flag = (key: string) => (parameters.has(key) ? parameters.get(key) === "true" : undefined);
  const values: Partial<ServiceForm> = {
    goal: GOALS.find((goal) => goal === parameters.get("goal")),
    namespace: parameters.get("namespace") ?? undefined,
    name: parameters.get("name") ?? undefined,
    providers: parseClusters(parameters.get("providers")),
    consumers: parseClusters(parameters.get("consumers")),
    headless: flag("headless"),
    sync: flag("sync"),
    createService: flag("createService"),
    port: Number(parameters.get("port")) || undefined,
  };
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/**
 * The changes to a form, so that a field which was not touched follows what it started from.
 * `update` mirrors the user's in the URL, so that a reload loses nothing. `suggest` leaves the URL alone.
 */
export function useDraft() {
  const parameters = useSearchParams();
  const [changes, setChanges] = useState(() => changesIn(parameters));
  const suggest = (change: Partial<ServiceForm>) => setChanges((previous) => ({ ...previous, ...change }));
  const update = (change: Partial<ServiceForm>) => {
    suggest(change);
    setUrlState(
      Object.fromEntries(
        Object.entries(change).map(([field, value]) => [
          field,
          field === "providers" || field === "consumers" ? formatClusters(value as Clusters) : String(value ?? ""),
        ]),
      ),
    );
  };
  return { changes, update, suggest };
}
