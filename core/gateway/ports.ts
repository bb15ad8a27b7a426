import { uniq } from "es-toolkit";
import type { MultiClusterService } from "../objects/karmada";
import type { Service, ServicePort } from "../objects/kubernetes";
import type { Refusal } from "./status";
import type { PortRange } from "./types";

export type PortRefusal = Extract<Refusal, { reason: "protocol" | "port-unknown" }>;

/**
 * The Service's TCP ports that a MultiClusterService asks to have served, and what else it asks for. `spec.ports` is
 * matched by number, as Karmada's webhook demands a name there even for a port that has none in the Service.
 */
export function requestedPorts(
  mcs: MultiClusterService,
  service: Service,
): { ports: ServicePort[]; refusals: PortRefusal[] } {
  const offered = service.spec.ports;
  const asked = mcs.spec.ports.length > 0 ? mcs.spec.ports : offered;
  const ports: ServicePort[] = [];
  const refusals: PortRefusal[] = [];
  for (const port of uniq(asked.map((each) => each.port))) {
    const matches = offered.filter((each) => each.port === port);
    if (matches.length === 0) refusals.push({ reason: "port-unknown", port });
    for (const match of matches) {
      if (match.protocol === "TCP") ports.push(match);
      else refusals.push({ reason: "protocol", port, protocol: match.protocol });
    }
  }
  return { ports, refusals };
}

export const isInRange = (port: number, { first, last }: PortRange) => port >= first && port <= last;

export const formatRange = ({ first, last }: PortRange) => `${first}-${last}`;
