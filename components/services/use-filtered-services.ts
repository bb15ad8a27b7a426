import { useSearchParams } from "next/navigation";
import type { ServiceSummary } from "@/core/report/views";
import { useServices } from "../data/queries";
import { matches } from "./filter";

/** All services, those that pass every filter but health, and those that pass that too. */
export function useFilteredServices(initial: ServiceSummary[] | undefined) {
  const { data: services = [], error } = useServices(initial);
  const parameters = useSearchParams();
  const [q = "", namespace = "", cluster = "", health] = ["q", "namespace", "cluster", "health"].map(
    (key) => parameters.get(key) ?? "",
  );
  const matching = services.filter((service) => matches(service, { q, namespace, cluster }));
  return { services, matching, error, shown: matching.filter((service) => !health || service.health === health) };
}
