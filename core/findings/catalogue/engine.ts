import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { type Consequence, SLICE_FAULTS } from "./consequences";
import { entry } from "./entry";

/** Copies that the engine cannot keep right account for their consumer's gaps, which Karmada was never going to fill. */
const GAPS_IN_CONSUMER: Consequence[] = [
  {
    effects: [SLICE_FAULTS],
    when: ({ cluster, slices }, { consumers }) => slices !== undefined && consumers?.includes(cluster ?? "") === true,
  },
  {
    effects: ["controller-not-running"],
    when: ({ slices, awaitsEngine }) => slices !== undefined && awaitsEngine === true,
  },
];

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
  "sync-failing": entry<{ cluster: string; cause?: "refused" | "unproven" | "blocked" | "internal"; command?: string }>(
    {
      title: msg("Sync is failing"),
      hop: "delivered",
      severity: "error",
      summary: ({ cluster, cause }) =>
        cause === "unproven"
          ? msg("Fairlead cannot confirm a removal in {cluster}, so the object stays.", { cluster })
          : cause === "blocked"
            ? msg("{cluster} keeps an old copy that Fairlead can no longer update, and its endpoints may be dead.", {
                cluster,
              })
            : msg("Fairlead cannot write to {cluster}.", { cluster }),
      why: msg(
        "The engine retries with backoff, and publishes the apiserver's error in a ConfigMap in the namespace of its Lease.",
      ),
      fix: msg(
        "Resolve the error that the apiserver reports. The rights that the engine needs are listed in docs/install.md.",
      ),
      advice: ({ cluster, cause, command }) => {
        if (cause === "unproven")
          return msg(
            "If a list failed, see that its apiserver answers within 5 s. If the lists and the watches disagree for more than a few minutes, restart the engine and report it.",
          );
        if (cause === "internal") return msg('Look for "Internal error" in the engine\'s log, and report it.');
        return cause === "blocked"
          ? msg(
              "The copy was written while Fairlead had a route to {cluster}. Give it that route again, or delete such copies there: `{command}`.",
              { cluster, command },
            )
          : undefined;
      },
    },
  ),
  "sync-altered": entry<{ cluster: string; undone: boolean }>({
    title: msg("Synced object is altered"),
    hop: "delivered",
    severity: "warning",
    explains: GAPS_IN_CONSUMER,
    asSevereAsEffects: true,
    harm: "calls-may-fail",
    summary: ({ cluster, undone }) =>
      undone
        ? msg("Something keeps undoing what Fairlead writes for {cluster}.", { cluster })
        : msg("What Fairlead writes for {cluster} is altered as it is stored, probably by a mutating webhook.", {
            cluster,
          }),
    why: msg(
      "Writing it again would only start a fight. So the engine does not repeat a write that was altered, and waits longer each time before it repeats one that was undone.",
    ),
    fix: msg(
      "Exempt objects labelled app.kubernetes.io/managed-by=fairlead from the webhook or controller that changes them. Then put any annotation on the object, or restart the engine, and Fairlead writes it again.",
    ),
  }),
  "sync-owner-differs": entry<{ cluster: string; objects: number; owners: string[]; command: string }>({
    title: msg("Objects have another owner"),
    hop: "delivered",
    severity: "warning",
    explains: GAPS_IN_CONSUMER,
    asSevereAsEffects: true,
    harm: "not-yet",
    summary: ({ cluster, objects, owners }) =>
      msg(
        "Fairlead does not update {count, plural, one {# object} other {# objects}} in {cluster}, which it wrote for another control plane ({owners}).",
        { cluster, count: objects, owners: listed(owners) },
      ),
    why: msg(
      "Fairlead marks what it writes with the UID of the control plane's kube-system namespace, and changes nothing that has another. A control plane that is restored into a new cluster gets a new UID.",
    ),
    fix: msg(
      "If this control plane has replaced that one, adopt the objects with `fairlead sync NAMESPACE/NAME --adopt`.",
    ),
    advice: ({ command }) =>
      msg("If this control plane has replaced that one, adopt the objects in the Sync dialog, or with `{command}`.", {
        command,
      }),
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
