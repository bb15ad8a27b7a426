import { difference, uniq } from "es-toolkit";
import { isCopyFor, isWorkFor } from "../fleet/belonging";
import { type FleetReader, HUB, itemsIfServed, latest, type Read } from "../fleet/reader";
import type { ServiceId } from "../fleet/service-id";
import { NAMING, SERVICE_KINDS } from "../fleet/service-kinds";
import { serviceTopic } from "../fleet/topics";
import type { FleetObject } from "../objects/kinds";
import type { ServiceName } from "../objects/meta";
import { mechanismsFor } from "./index";
import type { Discovery } from "./mechanism";

function exists(fleet: FleetReader, id: ServiceId, { kindsInMembers }: Discovery): boolean {
  const topic = serviceTopic(id);
  const kindsOnHub = difference(NAMING[id.kind].declaringKinds, kindsInMembers);
  const declarations = kindsOnHub.map((kind): Read<FleetObject> => fleet.read(HUB, kind, topic));
  const isNamesake = ({ metadata }: FleetObject) => metadata.name === id.name && metadata.namespace === id.namespace;
  if (declarations.some((read) => latest(read)?.some(isNamesake))) return true;
  // A member's export is a service of its own only while no import, of any name, points at it.
  const unclaimed = declarations.every(({ items }) => items?.length === 0);
  if (unclaimed && kindsInMembers.some((kind) => fleet.holders(kind, topic).length > 0)) return true;
  if (declarations.some((read) => read.unknown?.why === "loading")) return false;
  // Where the declarations may not be listed, their Works and copies must not look like leftovers.
  if (declarations.some((read) => !itemsIfServed(read) && !read.lastKnown && read.unknown?.why !== "not-captured"))
    return false;
  const holdsCopy = (cluster: string) =>
    latest(fleet.read(cluster, "EndpointSlice", topic))?.some((slice) => isCopyFor(id, slice));
  return (
    Boolean(latest(fleet.read(HUB, "Work", topic))?.some((work) => isWorkFor(id, work))) ||
    [HUB, ...fleet.holders("EndpointSlice", topic)].some(holdsCopy)
  );
}

/** The services of one name, declared or left over, with the default first. */
export function servicesNamed(fleet: FleetReader, { namespace, name }: ServiceName): ServiceId[] {
  const discoveriesFor = (id: ServiceId) => uniq(mechanismsFor(fleet, id).map(({ discovery }) => discovery));
  return SERVICE_KINDS.map((kind) => ({ kind, namespace, name })).filter((id) =>
    discoveriesFor(id).some((discovery) => exists(fleet, id, discovery)),
  );
}
