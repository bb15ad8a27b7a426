import { memo } from "../util/memo";
import { ANNOTATION, LABEL, SLICE_MANAGER } from "./keys";
import type { EndpointSlice, SlicePort } from "./kubernetes";

export interface Endpoint {
  address: string;
  /** The address with its ports: two endpoints with one key take the same traffic. */
  key: string;
  ready: boolean;
  terminating: boolean;
  hostname?: string;
  nodeName?: string;
  pod?: string;
  slice: EndpointSlice;
}

export const managerOf = (slice: EndpointSlice) => slice.metadata.labels[LABEL.sliceManager];

export const serviceOfSlice = (slice: EndpointSlice) => slice.metadata.labels[LABEL.serviceName];

/** Karmada collects every slice that does not carry one of its own two labels. Ours is no source even if relabelled. */
export const isSource = (slice: EndpointSlice) =>
  managerOf(slice) !== SLICE_MANAGER.dispatch && managerOf(slice) !== SLICE_MANAGER.import && !isFairleadCopy(slice);

export const isFairleadCopy = (slice: EndpointSlice) => ANNOTATION.owner in slice.metadata.annotations;

/** The manager's name, for a slice that neither Kubernetes, Karmada nor a person wrote. */
export function foreignManager(slice: EndpointSlice): string | undefined {
  const manager = managerOf(slice);
  return Object.values<string | undefined>(SLICE_MANAGER).includes(manager) ? undefined : manager;
}

export const samePort = (a: Pick<SlicePort, "name" | "protocol">, b: Pick<SlicePort, "name" | "protocol">) =>
  a.name === b.name && a.protocol === b.protocol;

export const endpointsOf = memo((slice: EndpointSlice): Endpoint[] => {
  const ports = slice.ports
    .map(({ name, protocol, port }) => `${name}:${port}/${protocol}`)
    .sort()
    .join();
  // kube-proxy uses an endpoint's first address alone, and takes an absent condition as ready.
  return slice.endpoints.flatMap(({ addresses: [address], conditions, hostname, nodeName, targetRef }) =>
    address === undefined
      ? []
      : {
          address,
          key: `${address} ${ports}`,
          ready: conditions.ready !== false,
          terminating: conditions.terminating === true,
          hostname,
          nodeName,
          pod: targetRef?.kind === "Pod" ? targetRef.name : undefined,
          slice,
        },
  );
});

export const readyEndpoints = (slices: readonly EndpointSlice[]) =>
  slices.flatMap(endpointsOf).filter(({ ready }) => ready);

export const readyKeys = (slices: readonly EndpointSlice[]) => new Set(readyEndpoints(slices).map(({ key }) => key));

export function sameReadyEndpoints(a: EndpointSlice, b: EndpointSlice): boolean {
  const [left, right] = [readyKeys([a]), readyKeys([b])];
  return left.size === right.size && [...left].every((key) => right.has(key));
}
