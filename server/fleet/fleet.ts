import { observing } from "@/core/fleet/observing";
import { type FleetReader, isTemporary, type Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { Kind } from "@/core/objects/kinds";
import type { Contact } from "@/core/report/clusters";
import type { Store } from "./store";

/** A source of the fleet's objects: live watches, one round of lists, or a snapshot. */
export interface Fleet extends FleetReader {
  readonly store: Store;
  now(): number;
  contact(cluster: string): Contact;
  close(): void;
}

/** The kinds that are read in every member, whatever its services need. */
export const MEMBER_KINDS: Kind[] = ["Service", "EndpointSlice"];

export const LOADING: Unknown = { why: "loading", message: msg("It is still being read.") };

/**
 * Runs `compute`. It is `loading` if a read has not arrived yet, and `complete` if no read failed for a reason that may
 * pass.
 */
export function withReadStatus<T>(
  fleet: FleetReader,
  compute: (reader: FleetReader) => T,
): { result: T; complete: boolean; loading: boolean } {
  let [loading, complete] = [false, true];
  const result = compute(
    observing(fleet, (_cluster, _kind, _topic, unknown) => {
      loading ||= unknown?.why === "loading";
      complete &&= !isTemporary(unknown);
    }),
  );
  return { result, loading, complete };
}
