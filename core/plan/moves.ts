import type { EndpointSlice } from "../objects/kubernetes";
import { readyIn, samePort } from "../objects/slices";
import { getOrCreate } from "../util/collections";
import { type Copy, portable } from "./copy";

const MAX_ENDPOINTS_PER_SLICE = 1000;

type Endpoint = Copy["endpoints"][number];
type Ported = Pick<Copy, "ports">;

const addressOf = ({ addresses }: Pick<Endpoint, "addresses">) => addresses[0] ?? "";
const isReady = ({ conditions }: Endpoint) => conditions.ready !== false;
const isFull = ({ endpoints }: EndpointSlice) => endpoints.length >= MAX_ENDPOINTS_PER_SLICE;

/** An address is of use under either list of ports if one port is in both, as when a Service gains a port. */
const sharePort = (a: Ported, b: Ported) =>
  a.ports.length + b.ports.length === 0 ||
  a.ports.some((port) => b.ports.some((other) => samePort(port, other) && port.port === other.port));

/** A copy as it should be, and as the consumer is known to have it now. */
export interface Destination {
  copy: Copy;
  held?: EndpointSlice;
}

/**
 * Keeps an endpoint that moves between slices in its old copy until another copy has it. So no write to one copy relies
 * on a write to another, and any of them may be refused.
 */
export class Moves {
  private readonly destinations = new Map<string, Destination[]>();
  /** Addresses that an old copy keeps, so that no second one has to. */
  private readonly kept = new Set<string>();
  private readonly addresses = new Map<EndpointSlice, Set<string>>();

  constructor(
    wanted: Destination[],
    private readonly karmadas: EndpointSlice[],
  ) {
    for (const destination of wanted)
      for (const endpoint of destination.copy.endpoints.filter(isReady))
        getOrCreate(this.destinations, addressOf(endpoint), () => []).push(destination);
  }

  /**
   * What a copy must hold on its way to `next`. Undefined if it can go there at once.
   * `inEffect` is false for a copy in a Work that Karmada has not applied.
   */
  interim(current: EndpointSlice, next: Copy, inEffect: boolean): Copy | undefined {
    const remaining = new Set(next.endpoints.filter(isReady).map(addressOf));
    const held = current.endpoints.map(portable).filter(isReady);
    const staying = held.filter(
      (each) => !remaining.has(addressOf(each)) && this.mustStay(addressOf(each), current, next),
    );
    if (staying.length === 0) return undefined;
    const stayers = new Set(staying.map(addressOf));
    if (inEffect) for (const address of stayers) this.kept.add(address);
    // If there is no room for all, it is the new endpoints that wait.
    const isHeld = (endpoint: Endpoint) => this.has(current, addressOf(endpoint));
    const own = next.endpoints.filter((each) => !stayers.has(addressOf(each)));
    const endpoints = [...staying, ...own.filter(isHeld), ...own.filter((each) => !isHeld(each))];
    return { ...next, endpoints: endpoints.slice(0, MAX_ENDPOINTS_PER_SLICE) };
  }

  private mustStay(address: string, current: EndpointSlice, next: Copy): boolean {
    const destinations = this.destinations.get(address)?.filter(({ copy }) => sharePort(next, copy)) ?? [];
    const isServed = ({ copy, held }: Destination) =>
      // Two full slices that exchange endpoints would wait for each other for ever.
      (held && isFull(held) && isFull(current)) ||
      [held, ...this.karmadas].some((slice) => slice && this.has(slice, address) && sharePort(slice, copy));
    return destinations.length > 0 && !this.kept.has(address) && !destinations.some(isServed);
  }

  private has(slice: EndpointSlice, address: string): boolean {
    return getOrCreate(this.addresses, slice, () => new Set(readyIn(slice).map((each) => each.address))).has(address);
  }
}
