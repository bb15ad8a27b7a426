import type { FleetReader } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import { ageing } from "../flow/ages";
import { nextLapse } from "../traffic/standing";
import { type Diagnosis, diagnose } from "./diagnose";
import { lacksReadyEndpoints } from "./outlets";
import { CATCH_UP_MS } from "./timing";

/** One service over time. */
export interface Followed extends Pick<Diagnosis, "firstSeen" | "complete"> {
  shown: Diagnosis;
  watchedSince: number;
  /** Since when the previous diagnosis has been shown in place of a newer one. */
  keptBackSince?: number;
  /** When time alone may change the diagnosis. */
  dueAt?: number;
}

const losesLastEndpoint = (before: Diagnosis, after: Diagnosis) =>
  [...after.standings].some(([outlet, { supply }]) => {
    const had = before.standings.get(outlet)?.supply;
    return lacksReadyEndpoints(supply) && (had === "live" || had === "unverified");
  });

/**
 * Diagnoses a service in the light of what came before. A provider's new Pod is seen a moment before its copy, which
 * looks like the loss of the last endpoint. For that moment the previous diagnosis stays, whole, so that its counts
 * and its health still agree.
 */
export function follow(fleet: FleetReader, id: ServiceId, now: number, graceMs: number, before?: Followed): Followed {
  const ages = ageing({ now, graceMs, previous: before?.firstSeen, watched: before?.complete === true });
  const watchedSince = before?.complete ? before.watchedSince : now;
  const latest = diagnose(fleet, id, now, { graceMs, ages, watchedSince, past: before?.shown });
  const dueAt = Math.min(ages.dueAt() ?? Infinity, nextLapse(latest.flow));
  const { firstSeen, complete } = latest;
  const keptBackSince = before?.keptBackSince ?? now;
  const releaseAt = keptBackSince + Math.min(graceMs, CATCH_UP_MS);
  return before && now < releaseAt && losesLastEndpoint(before.shown, latest)
    ? { shown: before.shown, firstSeen, complete, watchedSince, keptBackSince, dueAt: releaseAt }
    : { shown: latest, firstSeen, complete, watchedSince, dueAt: dueAt < Infinity ? dueAt : undefined };
}
