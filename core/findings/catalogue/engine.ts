import { msg } from "../../language/text";
import { entry } from "./entry";

export const engineEntries = {
  "engine-not-running": entry({
    title: msg`No sync engine is running`,
    hop: "declared",
    severity: "warning",
    transient: true,
    explains: [{ effects: ["gateway-no-backend"], when: (_, effect) => effect.awaitsEngine === true }],
    // The console's own engine takes the Lease only once a service has opted in.
    preflight: "ignored",
    harm: "not-yet",
    summary: () => msg`This service asks for Fairlead's sync, but no engine holds the Lease.`,
    why: msg`A copy that nothing follows goes stale with the next Pod.`,
    fix: msg`Run \`fairlead sync --watch\`, or \`fairlead serve\` without --no-engine and --read-only. Or stop syncing the service.`,
  }),
  "sync-failing": entry<{ cluster: string }>({
    title: msg`Sync is failing`,
    hop: "delivered",
    severity: "error",
    summary: ({ cluster }) => msg`Fairlead cannot write to ${cluster}.`,
    why: msg`The engine tries again with growing pauses, and publishes the apiserver's reason in a ConfigMap beside its Lease.`,
    fix: msg`Remove the cause that the apiserver gives. The engine's rights are listed in docs/sync.md.`,
  }),
  "internal-error": entry({
    title: msg`Internal error`,
    hop: "declared",
    severity: "warning",
    summary: () => msg`Fairlead met an internal error while it diagnosed this service.`,
    why: msg`This is a fault in Fairlead, and says nothing about the service. Fairlead tries again by itself, and until then shows the faults that it last saw.`,
    fix: msg`Look for "Internal error" in Fairlead's log, and report it with a snapshot of the service.`,
  }),
};
