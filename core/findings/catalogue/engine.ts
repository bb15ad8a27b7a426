import { msg } from "../../language/text";
import { entry } from "./entry";

export const engineEntries = {
  "engine-not-running": entry({
    title: msg("No sync engine is running"),
    hop: "declared",
    severity: "warning",
    transient: true,
    explains: [{ effects: ["gateway-no-backend"], when: (_, effect) => effect.awaitsEngine === true }],
    // The console's own engine takes the Lease only once a service has opted in.
    preflight: "ignored",
    harm: "not-yet",
    summary: () => msg("This service asks for Fairlead's sync, but no engine holds the Lease."),
    why: msg(
      "Without an engine, Fairlead's copies of the EndpointSlices go out of date as soon as a Pod starts or stops.",
    ),
    fix: msg(
      "Run `fairlead sync --watch`, or `fairlead serve` without --no-engine and --read-only. Or stop syncing the service.",
    ),
  }),
  "sync-failing": entry<{ cluster: string }>({
    title: msg("Sync is failing"),
    hop: "delivered",
    severity: "error",
    summary: ({ cluster }) => msg("Fairlead cannot write to {cluster}.", { cluster }),
    why: msg(
      "The engine retries with backoff, and publishes the apiserver's error in a ConfigMap in the namespace of its Lease.",
    ),
    fix: msg(
      "Resolve the error that the apiserver reports. The rights that the engine needs are listed in docs/sync.md.",
    ),
  }),
  "internal-error": entry({
    title: msg("Internal error"),
    hop: "declared",
    severity: "warning",
    inconclusive: true,
    summary: () => msg("Fairlead met an internal error while it diagnosed this service."),
    why: msg(
      "This is a fault in Fairlead, and says nothing about the service. Fairlead tries again by itself, and until then shows the faults that it last saw.",
    ),
    fix: msg('Look for "Internal error" in Fairlead\'s log, and report it with a snapshot of the service.'),
  }),
};
