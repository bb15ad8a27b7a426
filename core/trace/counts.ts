import { sum } from "es-toolkit";
import { HUB, latest } from "../fleet/reader";
import type { Consumer, Counts, Route, Supply } from "../flow/types";
import { isKnownNotReady } from "../objects/clusters";
import { named } from "../objects/meta";
import { sumKnown } from "../util/collections";
import type { Routing } from "./routes";

type Counted = Counts & Pick<Consumer, "supply" | "crossing" | "unexpected">;

export const UNCOUNTED: Counted = {
  expected: null,
  usable: null,
  live: null,
  dead: null,
  unverified: null,
  missing: null,
  supply: "unread",
  crossing: 0,
  unexpected: 0,
};

function supplyOf({ facts }: Routing, routes: Route[]): Supply {
  const live = routes.find(({ liveness }) => liveness === "live");
  if (live) return live.endpoint.ready ? "live" : "terminating";
  const unverified = routes.filter(({ liveness }) => liveness === "unverified");
  const mayBeReady = ({ origin }: Route) => !isKnownNotReady(named(latest(facts.inCluster(HUB, "Cluster")), origin));

  if (unverified.some(mayBeReady)) return "unverified";
  return unverified.length > 0 ? "doubted" : "none";
}

/** Every count of a consumer comes from here. It has no `routes` where it could not be read. */
export function countRoutes(routing: Routing, cluster: string, routes: Route[] | undefined): Counted {
  const { providers } = routing;
  const expected = sumKnown(providers.map(({ ready }) => ready));
  if (!routes) return { ...UNCOUNTED, expected };
  const counts = { usable: 0, live: 0, dead: 0, unverified: 0, crossing: 0, unexpected: 0 };
  for (const route of routes) {
    if (!route.endpoint.ready) continue;
    counts.usable++;
    counts[route.liveness]++;
    if (route.origin !== cluster) counts.crossing++;
    if (route.liveness === "live" && !route.expected) counts.unexpected++;
  }
  const seenReady = sum(providers.map(({ verified, ready }) => (verified && ready) || 0));
  const { usable, live, dead, unverified, crossing, unexpected } = counts;
  const missing = seenReady - (live - unexpected);
  return { expected, usable, live, dead, unverified, missing, supply: supplyOf(routing, routes), crossing, unexpected };
}
