import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { isPlainHub } from "@/core/fleet/hub";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, parseTopic, serviceTopic } from "@/core/fleet/topics";
import { servicesNamed } from "@/core/mechanisms/discover";
import type { ServiceName } from "@/core/objects/meta";
import { logUnexpected } from "../unexpected";
import { DISCOVERY_KINDS, followOrFail, internalErrorOf, likelyServices } from "./diagnoses";
import type { Fleet } from "./fleet";

/** Diagnoses the services of one name, or all of them, once. `reader` may wrap the fleet to record what is read. */
export function diagnoseOnce(
  fleet: Fleet,
  name: ServiceName | undefined,
  graceMs: number,
  reader: FleetReader = fleet,
): Diagnosis[] {
  if (!name) {
    for (const kind of DISCOVERY_KINDS) fleet.read(HUB, kind, CLUSTER_TOPIC);
    for (const member of fleet.members()) {
      fleet.read(member, "EndpointSlice", CLUSTER_TOPIC);
      if (isPlainHub(fleet)) fleet.read(member, "ServiceExport", CLUSTER_TOPIC);
    }
  }
  const now = fleet.now();
  const names = name ? [name] : [...fleet.store.serviceTopics(DISCOVERY_KINDS)].sort().map(parseTopic);
  return names.flatMap((each) => {
    try {
      // The search goes through `reader` only where it finds a service, so that unrelated Services are not recorded.
      if (reader !== fleet && servicesNamed(fleet, each).length === 0) return [];
      return servicesNamed(reader, each).map((id) => followOrFail(reader, id, now, graceMs).shown);
    } catch (error) {
      logUnexpected(`looking for the services named ${serviceTopic(each)}`, error);
      return likelyServices(fleet, each).map((id) => internalErrorOf(reader, id, now).shown);
    }
  });
}
