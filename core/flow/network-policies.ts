import { sortBy } from "es-toolkit";
import type { NetworkPolicy } from "../objects/kubernetes";
import type { Flow } from "./types";

/** The NetworkPolicies of the service's namespace that restrict one direction, by name. */
export function policiesIn(flow: Flow, cluster: string, type: "Ingress" | "Egress") {
  const applies = ({ spec }: NetworkPolicy) =>
    spec.policyTypes.length > 0 ? spec.policyTypes.includes(type) : type === "Ingress" || spec.egress.length > 0;
  return sortBy((flow.facts.inNamespace(cluster, "NetworkPolicy").items ?? []).filter(applies), [
    ({ metadata }) => metadata.name,
  ]);
}
