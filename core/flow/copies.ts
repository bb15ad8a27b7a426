import type { ServiceId } from "../fleet/service-id";
import { NAMING } from "../fleet/service-kinds";
import { ANNOTATION } from "../objects/keys";
import type { EndpointSlice } from "../objects/kubernetes";
import { foreignManager, isFairleadCopy, isSource } from "../objects/slices";
import { nameHash } from "../objects/works";
import { getOrCreate } from "../util/collections";
import { memo } from "../util/memo";
import type { HeldSlice } from "./types";

/** The name that Karmada gives its copy of a provider's slice. */
export const karmadaCopyName = ({ kind }: ServiceId, provider: string, source: string) =>
  `${NAMING[kind].copyPrefix}${provider}-${source}`;

/**
 * Karmada's copy for an import names its provider only as a prefix of its name. So the longest match wins: `eu-west`
 * before `eu`.
 */
export function providerOfCopy(id: ServiceId, slice: EndpointSlice, clusters: readonly string[]): string | undefined {
  const { name, annotations } = slice.metadata;
  const recorded = annotations[ANNOTATION.provider] ?? annotations[ANNOTATION.provisionCluster];
  if (recorded) return recorded;
  const startingWith = (source: string) =>
    clusters
      .filter((cluster) => name.startsWith(karmadaCopyName(id, cluster, source)))
      .sort((a, b) => b.length - a.length)[0];
  return startingWith(id.name) ?? startingWith("");
}

export function classifySlice(id: ServiceId, slice: EndpointSlice, clusters: readonly string[]): HeldSlice {
  if (isSource(slice)) return { slice, writer: foreignManager(slice) ? "foreign" : "local" };
  return {
    slice,
    writer: isFairleadCopy(slice) ? "fairlead" : "karmada",
    provider: providerOfCopy(id, slice, clusters),
  };
}

const namesOf = memo((_: EndpointSlice) => new Map<string, string>());

/** A slice's address type cannot be changed, so a source that changes it gets a copy of another name. */
export function copyName(service: string, provider: string, source: EndpointSlice): string {
  return getOrCreate(
    namesOf(source),
    `${service}/${provider}`,
    () => `${service}-${provider}-${nameHash(`${service}/${provider}/${source.metadata.name}/${source.addressType}`)}`,
  );
}
