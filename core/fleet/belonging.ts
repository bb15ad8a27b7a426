import type { Work } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import type { EndpointSlice } from "../objects/kubernetes";
import type { Metadata } from "../objects/meta";
import { managerOf, serviceOfSlice } from "../objects/slices";
import { manifestOf } from "../objects/works";
import type { ServiceId } from "./service-id";
import { DEFAULT_KIND, NAMING, SERVICE_KINDS, type ServiceKind } from "./service-kinds";

/** The kind of service that an object of ours was made for. */
export const madeFor = ({ annotations }: Metadata): ServiceKind =>
  SERVICE_KINDS.find((kind) => kind === annotations[ANNOTATION.kind]) ?? DEFAULT_KIND;

/** Whether the slice is a copy, Karmada's or ours, that was made for the service. */
export function isCopyFor({ kind, name }: ServiceId, slice: EndpointSlice): boolean {
  const marked = madeFor(slice.metadata);
  if (marked !== DEFAULT_KIND) return marked === kind && slice.metadata.annotations[ANNOTATION.service] === name;
  const { sliceManager, servicePrefix } = NAMING[kind];
  return managerOf(slice) === sliceManager && serviceOfSlice(slice) === servicePrefix + name;
}

/** Whether the Work is part of the chain that collects and dispatches the service's slices. */
export function isWorkFor(id: ServiceId, work: Work): boolean {
  const slice = manifestOf(work, "EndpointSlice");
  return work.metadata.labels[NAMING[id.kind].workLabel] === id.name || (slice !== undefined && isCopyFor(id, slice));
}
