import type { Presence } from "../api/types";
import type { Provider } from "../flow/types";
import type { EndpointSlice } from "../objects/kubernetes";
import { type Endpoint, readyBeyond, readyEndpoints, readyKeys } from "../objects/slices";

/** A provider's endpoints as the control plane's slices hold them. `copies` is undefined where those were not read. */
export function heldOnHub({ verified, sources = [], endpoints }: Provider, copies: EndpointSlice[] | undefined) {
  const addressesOf = (all: Endpoint[]) => new Set(all.map(({ address }) => address));
  const held = readyEndpoints(copies ?? []);
  const [ready, listed] = [addressesOf(held), addressesOf(endpoints)];
  const dead = addressesOf(verified ? readyBeyond(copies ?? [], readyKeys(sources)) : []);
  return {
    /** Those that get calls though the provider does not list them. */
    unlisted: held.filter(({ address }) => !listed.has(address)),
    presenceOf(endpoint: Endpoint): Presence {
      if (!copies) return "unknown";
      if (dead.has(endpoint.address)) return "stale";
      if (ready.has(endpoint.address)) return "present";
      return endpoint.ready && verified ? "missing" : "absent";
    },
  };
}
