import type { Diagnosis } from "../diagnosis/diagnose";
import { findOrphans, isBeingDeleted } from "../diagnosis/orphans";
import { hasInternalError } from "../findings/finding";
import { HUB } from "../fleet/reader";
import { carriedSlices } from "../flow/works";
import { parseIp } from "../gateway/hosts";
import type { EndpointSlice } from "../objects/kubernetes";

/** IPv6 has many spellings, and IPv4 only one that an apiserver accepts. */
export const canonical = (address: string) => (address.includes(":") && parseIp(address)) || address;

/**
 * The orphaned slices in the members, and those in Works. Nothing tells which member a slice of the control plane
 * reveals, so it could not be hidden from a user who may not see that member, and is left out.
 */
export function orphansOf(diagnosis: Diagnosis) {
  const { slices = [], works = [] } = hasInternalError(diagnosis) ? {} : findOrphans(diagnosis.flow);
  return {
    held: slices.filter(({ cluster }) => cluster !== HUB),
    carried: carriedSlices(works.filter((work) => !isBeingDeleted(work))),
  };
}

/** The entries of every slice of a service, wherever it lies. A source and its copies share one list, which is read once. */
export function sliceEntries(diagnosis: Diagnosis): EndpointSlice["endpoints"] {
  const { providers, consumers } = diagnosis.flow;
  const { held, carried } = orphansOf(diagnosis);
  const lists = new Set(providers.flatMap(({ sources = [] }) => sources.map(({ endpoints }) => endpoints)));
  for (const holder of [
    held,
    carried,
    ...providers.map((each) => each.collected),
    ...consumers.map((each) => each.slices),
  ])
    for (const { slice } of holder ?? []) lists.add(slice.endpoints);
  return [...lists].flat();
}
