import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { follow } from "@/core/diagnosis/follow";
import { servicesNamed } from "@/core/fleet/discover";
import { isPlainHub } from "@/core/fleet/hub";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, parseTopic } from "@/core/fleet/topics";
import type { ServiceName } from "@/core/objects/meta";
import type { Fleet } from "./fleet";
import { REVEALING } from "./monitor";

/** One pass over one service's name, or over the whole fleet. `reader` may wrap the fleet to see what is read. */
export function diagnoseOnce(
  fleet: Fleet,
  name: ServiceName | undefined,
  graceMs: number,
  reader: FleetReader = fleet,
): Diagnosis[] {
  if (!name) {
    for (const kind of REVEALING) fleet.read(HUB, kind, CLUSTER_TOPIC);
    for (const member of fleet.members()) {
      fleet.read(member, "EndpointSlice", CLUSTER_TOPIC);
      if (isPlainHub(fleet)) fleet.read(member, "ServiceExport", CLUSTER_TOPIC);
    }
  }
  const now = fleet.now();
  const names = name ? [name] : [...fleet.store.serviceTopics(REVEALING)].sort().map(parseTopic);
  // Discovery goes through `reader` only for what it finds, so that unrelated Services are not recorded.
  return names
    .filter((each) => reader === fleet || servicesNamed(fleet, each).length > 0)
    .flatMap((each) => servicesNamed(reader, each))
    .map((id) => follow(reader, id, now, graceMs).shown);
}
