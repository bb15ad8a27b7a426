import type { Work } from "../objects/karmada";
import { ANNOTATION, DERIVED_PREFIX, LABEL, SLICE_MANAGER } from "../objects/keys";
import type { FleetObject } from "../objects/kinds";
import type { EndpointSlice } from "../objects/kubernetes";
import type { Metadata, ServiceName } from "../objects/meta";
import { managerOf, serviceOfSlice } from "../objects/slices";
import { manifestOf } from "../objects/works";
import { isPlainHub } from "./hub";
import { type FleetReader, HUB, itemsIfServed, latest } from "./reader";
import { SERVICE_KINDS, type ServiceId, type ServiceKind } from "./service-id";
import { serviceTopic } from "./topics";

/** The kind of service that an object of ours was made for. */
export const madeFor = ({ annotations }: Metadata): ServiceKind =>
  annotations[ANNOTATION.kind] === "ServiceImport" ? "ServiceImport" : "MultiClusterService";

export function isCopyFor({ kind, name }: ServiceId, slice: EndpointSlice): boolean {
  if (madeFor(slice.metadata) === "ServiceImport")
    return kind === "ServiceImport" && slice.metadata.annotations[ANNOTATION.service] === name;
  return kind === "MultiClusterService"
    ? managerOf(slice) === SLICE_MANAGER.dispatch && serviceOfSlice(slice) === name
    : managerOf(slice) === SLICE_MANAGER.import && serviceOfSlice(slice) === DERIVED_PREFIX + name;
}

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
  const plain = id.kind === "ServiceImport" && isPlainHub(fleet, topic);
  const declarations = (plain ? ["ServiceImport" as const] : DECLARATIONS[id.kind]).map((kind) =>
    fleet.read(HUB, kind, topic),
  );
  const isNamesake = ({ metadata }: FleetObject) => metadata.name === id.name && metadata.namespace === id.namespace;
  if (declarations.some((read) => latest<FleetObject>(read)?.some(isNamesake))) return true;
  // An export that an import of another name points at belongs to that one.
  if (plain && declarations[0]?.items?.length === 0 && fleet.holders("ServiceExport", topic).length > 0) return true;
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
  return SERVICE_KINDS.map((kind) => ({ kind, namespace, name })).filter((id) => exists(fleet, id));
}
