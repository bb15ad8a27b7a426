import type { Work } from "../objects/karmada";
import { DERIVED_PREFIX, LABEL, SLICE_MANAGER } from "../objects/keys";
import type { EndpointSlice } from "../objects/kubernetes";
import { managerOf, serviceOfSlice } from "../objects/slices";
import { manifestOf } from "../objects/works";
import { type FleetReader, HUB, itemsIfServed, latest } from "./reader";
import type { ServiceId, ServiceKind, ServiceName } from "./service-id";
import { serviceTopic } from "./topics";

export const isDispatchedCopy = (slice: EndpointSlice, name: string) =>
  managerOf(slice) === SLICE_MANAGER.dispatch && serviceOfSlice(slice) === name;

export const isImportedCopy = (slice: EndpointSlice, name: string) =>
  managerOf(slice) === SLICE_MANAGER.import && serviceOfSlice(slice) === DERIVED_PREFIX + name;

export const isCopyFor = ({ kind, name }: ServiceId, slice: EndpointSlice) =>
  kind === "MultiClusterService" ? isDispatchedCopy(slice, name) : isImportedCopy(slice, name);

/** Whether the Work is part of the chain that collects and dispatches the service's slices. */
export function isWorkFor(id: ServiceId, work: Work): boolean {
  const label = id.kind === "MultiClusterService" ? LABEL.mcsName : LABEL.exportName;
  const slice = manifestOf(work, "EndpointSlice");
  return work.metadata.labels[label] === id.name || (slice !== undefined && isCopyFor(id, slice));
}

const DECLARATIONS = {
  MultiClusterService: ["MultiClusterService"],
  ServiceImport: ["ServiceImport", "ServiceExport"],
} as const;

function exists(fleet: FleetReader, id: ServiceId): boolean {
  const topic = serviceTopic(id);
  const declarations = DECLARATIONS[id.kind].map((kind) => fleet.read(HUB, kind, topic));
  if (declarations.some((read) => latest<unknown>(read)?.length)) return true;
  if (declarations.some((read) => read.unknown?.why === "loading")) return false;
  // A list that is forbidden hides its services; it does not turn their Works into leftovers.
  if (
    declarations.some(
      (read) => !itemsIfServed<unknown>(read) && !read.lastKnown && read.unknown?.why !== "not-captured",
    )
  )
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
  const kinds: ServiceKind[] = ["MultiClusterService", "ServiceImport"];
  return kinds.map((kind) => ({ kind, namespace, name })).filter((id) => exists(fleet, id));
}
