import { memo } from "../util/memo";
import { ANNOTATION, DERIVED_PREFIX, IMPORTED_PREFIX, LABEL, SLICE_MANAGER } from "./keys";
import type { EndpointSlice, SlicePort } from "./kubernetes";

export interface Endpoint {
  address: string;
  /** The address with its ports: two endpoints with one key take the same traffic. */
  key: string;
  ready: boolean;
  terminating: boolean;
  /** It is terminating, and still answers. */
  stillServing: boolean;
  hostname?: string;
  nodeName?: string;
  pod?: string;
  slice: EndpointSlice;
}

export const serviceOfSlice = (slice: EndpointSlice) => slice.metadata.labels[LABEL.serviceName];

const isNamedAsImported = (slice: EndpointSlice) =>
  slice.metadata.name.startsWith(IMPORTED_PREFIX) && serviceOfSlice(slice)?.startsWith(DERIVED_PREFIX);

/** Before v1.15, Karmada put no managed-by label on the slices of an import. */
export const managerOf = (slice: EndpointSlice) =>
  slice.metadata.labels[LABEL.sliceManager] ?? (isNamedAsImported(slice) ? SLICE_MANAGER.import : undefined);

/**
 * Karmada collects every slice except those with one of its own two managed-by labels. Our copy is never a source, even
 * if someone has relabelled it.
 */
export const isSource = (slice: EndpointSlice) =>
  managerOf(slice) !== SLICE_MANAGER.dispatch && managerOf(slice) !== SLICE_MANAGER.import && !isFairleadCopy(slice);

export const isFairleadCopy = (slice: EndpointSlice) => ANNOTATION.owner in slice.metadata.annotations;

const KNOWN_MANAGERS = Object.values<string | undefined>(SLICE_MANAGER);

/** The manager's name, for a slice that neither Kubernetes, Karmada nor a person wrote. */
export function foreignManager(slice: EndpointSlice): string | undefined {
  const manager = managerOf(slice);
  return KNOWN_MANAGERS.includes(manager) ? undefined : manager;
}

export const samePort = (a: Pick<SlicePort, "name" | "protocol">, b: Pick<SlicePort, "name" | "protocol">) =>
  a.name === b.name && a.protocol === b.protocol;

/**
 * In the cache a source and its copies share the same lists, so what follows from the lists is worked out only once.
 */
const contentOf = memo((endpoints: EndpointSlice["endpoints"]) =>
  memo((ports: EndpointSlice["ports"]) => {
    const suffix = ports
      .map(({ name, protocol, port }) => `${name}:${port}/${protocol}`)
      .sort()
      .join();
    // kube-proxy uses an endpoint's first address alone, and takes an absent condition as ready.
    const all = endpoints.flatMap(
      ({ addresses: [address], conditions, hostname, nodeName, targetRef }): Omit<Endpoint, "slice">[] =>
        address === undefined
          ? []
          : [
              {
                address,
                key: [address, suffix].join(" "),
                ready: conditions.ready !== false,
                terminating: conditions.terminating === true,
                stillServing: conditions.terminating === true && conditions.serving !== false,
                hostname,
                nodeName,
                pod: targetRef?.kind === "Pod" ? targetRef.name : undefined,
              },
            ],
    );
    const ready = all.filter((each) => each.ready);
    return { all, ready, keys: new Set(ready.map(({ key }) => key)) as ReadonlySet<string> };
  }),
);

export const endpointsOf = memo((slice: EndpointSlice): Endpoint[] =>
  contentOf(slice.endpoints)(slice.ports).all.map(
    ({ address, key, ready, terminating, stillServing, hostname, nodeName, pod }) => ({
      address,
      key,
      ready,
      terminating,
      stillServing,
      hostname,
      nodeName,
      pod,
      slice,
    }),
  ),
);

/** Cheaper than `readyEndpoints`, as these do not know their slice. */
export const readyIn = (slice: EndpointSlice): readonly Omit<Endpoint, "slice">[] =>
  contentOf(slice.endpoints)(slice.ports).ready;

export const hasReady = (slice: EndpointSlice) => readyIn(slice).length > 0;

export const readyEndpoints = (slices: readonly EndpointSlice[]) =>
  slices.flatMap(endpointsOf).filter(({ ready }) => ready);

export function readyKeys(slices: readonly EndpointSlice[]): ReadonlySet<string> {
  if (slices.length === 1 && slices[0]) return contentOf(slices[0].endpoints)(slices[0].ports).keys;
  const keys = new Set<string>();
  for (const slice of slices) for (const { key } of readyIn(slice)) keys.add(key);
  return keys;
}

/** The ready endpoints whose keys are not among these. */
export const readyBeyond = (slices: readonly EndpointSlice[], keys: ReadonlySet<string>) =>
  slices.every((slice) => readyIn(slice).every(({ key }) => keys.has(key)))
    ? []
    : readyEndpoints(slices).filter(({ key }) => !keys.has(key));

export function sameReadyEndpoints(a: EndpointSlice, b: EndpointSlice): boolean {
  const [left, right] = [readyKeys([a]), readyKeys([b])];
  return left === right || (left.size === right.size && [...left].every((key) => right.has(key)));
}
