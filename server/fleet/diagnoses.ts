import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { type Followed, follow } from "@/core/diagnosis/follow";
import { internalError } from "@/core/diagnosis/internal-error";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import type { ServiceId } from "@/core/fleet/service-id";
import { DECLARING_KINDS, DEFAULT_KIND, SERVICE_KINDS } from "@/core/fleet/service-kinds";
import { serviceTopic } from "@/core/fleet/topics";
import type { Kind } from "@/core/objects/kinds";
import type { ServiceName } from "@/core/objects/meta";
import { summarize } from "@/core/report/report";
import { logUnexpected } from "../unexpected";
import type { Fleet } from "./fleet";

/** The kinds whose objects show that a service exists, whether it is declared or left over. */
export const DISCOVERY_KINDS: Kind[] = [...DECLARING_KINDS, "Work", "EndpointSlice"];

/** A service whose diagnosis threw, in a form that the list of services can show. */
export function internalErrorOf(reader: FleetReader, id: ServiceId, now: number, before?: Followed): Followed {
  const shown = internalError(reader, id, now, { past: before?.shown, check: summarize });
  return { shown, firstSeen: before?.firstSeen, complete: false, watchedSince: now };
}

/** As `follow`, but what it throws is logged and becomes an internal error of this one service. */
export function followOrFail(
  reader: FleetReader,
  id: ServiceId,
  now: number,
  graceMs: number,
  before?: Followed,
): Followed {
  try {
    const followed = follow(reader, id, now, graceMs, before);
    // The summary is cached. Made later, it could throw in the middle of a list of all services.
    summarize(followed.shown);
    return followed;
  } catch (error) {
    logUnexpected(`diagnosing ${serviceTopic(id)}`, error);
    return internalErrorOf(reader, id, now, before);
  }
}

/** Renders a diagnosis, as `report` does. If that throws, it is logged, and an internal error is rendered instead. */
export function renderOrFail<T>(diagnosis: Diagnosis, render: (diagnosis: Diagnosis) => T): T {
  try {
    return render(diagnosis);
  } catch (error) {
    const { fleet, id, now } = diagnosis.flow.facts;
    logUnexpected(`reporting on ${serviceTopic(id)}`, error);
    return render(internalError(fleet, id, now, { past: diagnosis, check: render }));
  }
}

/** For when the search for services throws: those that the control plane declares, or else one of the default kind. */
export function likelyServices({ store }: Fleet, name: ServiceName): ServiceId[] {
  const declared = SERVICE_KINDS.filter((kind) => store.read(HUB, kind, serviceTopic(name))?.items?.length);
  return (declared.length > 0 ? declared : [DEFAULT_KIND]).map((kind) => ({ kind, ...name }));
}
