import { observing } from "@/core/fleet/observing";
import type { FleetReader, Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { Contact } from "@/core/report/clusters";
import type { Store } from "./store";

/** A source of the fleet's objects: live watches, one round of lists, or a snapshot. */
export interface Fleet extends FleetReader {
  readonly store: Store;
  now(): number;
  contact(cluster: string): Contact;
  close(): void;
}

export const LOADING: Unknown = { why: "loading", message: msg`It is still being read.` };

/** Runs `compute`, and tells whether it saw all that it can ever see. What it missed may hold an old gap. */
export function noticingBlindSpots<T>(
  fleet: FleetReader,
  compute: (reader: FleetReader) => T,
): { result: T; complete: boolean; loading: boolean } {
  const reasons = new Set<string | undefined>();
  const result = compute(observing(fleet, (_cluster, _kind, _topic, unknown) => reasons.add(unknown?.why)));
  return { result, loading: reasons.has("loading"), complete: !reasons.has("loading") && !reasons.has("unreachable") };
}
