import { HUB } from "@/core/fleet/reader";
import { topicsOf } from "@/core/fleet/topics";
import { isLeaseHeld } from "@/core/objects/leases";
import { guarded } from "../unexpected";
import type { Fleet } from "./fleet";
import type { StoreChange } from "./store";

const CHECK_MS = 1000;

/** Subscribes to the store, but reports a Lease only when it is taken or expires, and not at each renewal. */
export function subscribeIgnoringRenewals(fleet: Fleet, listener: (change: StoreChange) => void): () => void {
  const held = new Map<string, boolean>();
  const check = (topic: string) => {
    const leases = fleet.store.read(HUB, "Lease", topic)?.items ?? [];
    const now = leases.some((lease) => isLeaseHeld(lease, fleet.now()));
    if (held.get(topic) !== now) listener({ cluster: HUB, kind: "Lease", topics: [topic] });
    held.set(topic, now);
  };
  const checkAll = () => new Set(fleet.store.all(HUB, "Lease").flatMap(topicsOf)).forEach(check);
  const ticker = setInterval(() => guarded("checking the Leases", checkAll), CHECK_MS).unref();
  const unsubscribe = fleet.store.subscribe((change) => {
    const [topic] = change.topics ?? [];
    if (change.kind === "Lease" && topic && fleet.store.read(HUB, "Lease", topic)?.items?.length) return check(topic);
    if (change.kind === "Lease" && topic) held.delete(topic);
    listener(change);
  });
  return () => {
    clearInterval(ticker);
    unsubscribe();
  };
}
