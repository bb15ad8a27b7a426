import { sortBy } from "es-toolkit";
import type { ServiceSummary, State } from "../api/types";
import { HEALTHS, type Health } from "../findings/standing";
import type { Worded } from "../language/text";

export type Side = "consumers" | "providers";

/** How one service fares in one cluster, whatever it does in the others. */
interface StandingHere {
  service: Worded<ServiceSummary>;
  state: State;
  tally: string;
  /** Absent for a provider that has no ready endpoint, and is not blamed for it. */
  health?: Health;
  starting?: boolean;
  asOf?: string;
}

const TROUBLE_FIRST: State[] = ["failed", "warning", "unknown", "waiting", "passed"];

const HEALTH_OF_PROVIDER: Partial<Record<State, Health>> = {
  failed: "broken",
  warning: "degraded",
  unknown: "unknown",
  passed: "healthy",
};

function standingOf(service: Worded<ServiceSummary>, side: Side, here: string): StandingHere | undefined {
  if (side === "providers") {
    const provider = service.providers.find(({ cluster }) => cluster === here);
    if (!provider) return undefined;
    const { state, tally, verified } = provider;
    return { service, state, tally, health: HEALTH_OF_PROVIDER[state], asOf: verified ? undefined : service.asOf };
  }
  const consumer = service.consumers.find(({ cluster }) => cluster === here);
  if (!consumer) return undefined;
  const { state, tally, health, asOf } = consumer;
  return { service, state, tally, health, asOf, starting: health === "unknown" && state === "waiting" };
}

/** The services that a cluster consumes or provides, with the worst there first. */
export const standingsIn = (services: Worded<ServiceSummary>[], side: Side, here: string) =>
  sortBy(
    services.flatMap((service) => standingOf(service, side, here) ?? []),
    [({ health }) => HEALTHS.indexOf(health ?? "healthy"), ({ state }) => TROUBLE_FIRST.indexOf(state)],
  );
