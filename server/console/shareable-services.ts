import { factsOf } from "@/core/fleet/facts";
import { isPlainHub } from "@/core/fleet/hub";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import { parseTopic } from "@/core/fleet/topics";
import { exportedService } from "@/core/mechanisms/plain-import/form";
import type { Service } from "@/core/objects/kubernetes";
import type { Fleet } from "../fleet/fleet";

/** What the form offers: the control plane's Services, or without Karmada those that members export. */
export function shareableServices(fleet: Fleet, reader: FleetReader): Service[] {
  if (!isPlainHub(fleet)) return fleet.store.all(HUB, "Service");
  return [...fleet.store.serviceTopics(["ServiceExport"])].flatMap(
    (topic) =>
      exportedService(factsOf(reader, { kind: "ServiceImport", ...parseTopic(topic) }, fleet.now()))?.service ?? [],
  );
}
