import { entry } from "./entry";

export const engineEntries = {
  "engine-not-running": entry({
    title: "No sync engine is running",
    hop: "declared",
    severity: "warning",
    transient: true,
    summary: () => "This service asks for Fairlead's sync, but no engine holds the Lease.",
    why: "A copy that nothing follows goes stale with the next Pod.",
    fix: "Run `fairlead sync --watch`, or `fairlead serve` without --no-engine and --read-only. Or stop syncing the service.",
  }),
  "sync-failing": entry<{ cluster: string }>({
    title: "Sync is failing",
    hop: "delivered",
    severity: "error",
    summary: ({ cluster }) => `Fairlead cannot write to ${cluster}.`,
    why: "The engine tries again with growing pauses, and publishes the apiserver's reason in a ConfigMap beside its Lease.",
    fix: "Remove the cause that the apiserver gives. The engine's rights are listed in docs/sync.md.",
  }),
};
