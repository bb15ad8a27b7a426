import { msg } from "../../language/text";
import { listed } from "../../language/words";
import { inSameCluster, NOTHING_TO_COLLECT, SERVICE_FAULTS, SLICE_FAULTS } from "./consequences";
import { entry } from "./entry";

const RESCHEDULE = msg(
  "The CRD was installed after scheduling had failed, and karmada-scheduler does not try again by itself. Set the ResourceBinding's spec.rescheduleTriggeredAt to the current time.",
);

export const importEntries = {
  "crd-missing": entry<{ cluster: string; kind: string }>({
    title: msg("A CRD is missing"),
    hop: "declared",
    severity: "error",
    // A missing ServiceExport CRD names its cluster as a provider, and a missing ServiceImport CRD as a consumer.
    explains: [
      {
        effects: ["export-not-propagated"],
        when: (cause, effect) =>
          cause.providers !== undefined && (effect.unscheduled !== undefined || inSameCluster(cause, effect)),
      },
      NOTHING_TO_COLLECT,
      {
        effects: ["import-not-propagated"],
        when: (cause, effect) => cause.consumers !== undefined && effect.unscheduled !== undefined,
      },
      {
        effects: [SLICE_FAULTS, "derived-service-not-delivered"],
        when: (cause, effect) => cause.consumers !== undefined && inSameCluster(cause, effect),
      },
    ],
    preflight: "ignored",
    summary: ({ cluster, kind }) => msg("{cluster} lacks the {kind} CRD.", { cluster, kind }),
    why: msg(
      "Karmada schedules an object only to the clusters that serve its kind, and does not install these CRDs in members by itself.",
    ),
    fix: msg(
      "Propagate serviceexports.multicluster.x-k8s.io and serviceimports.multicluster.x-k8s.io with a ClusterPropagationPolicy.",
    ),
  }),
  "export-not-propagated": entry<{
    state: "absent" | "unselected" | "unscheduled" | "unapplied";
    cluster?: string;
    stuck?: boolean;
    name?: string;
  }>({
    title: msg("The export reaches no cluster"),
    hop: "declared",
    severity: "error",
    transient: true,
    explains: [NOTHING_TO_COLLECT, { effects: ["orphaned-objects"] }],
    summary: ({ state, cluster }) =>
      ({
        absent: msg("There is a ServiceImport, but no ServiceExport of the same name."),
        unselected: msg("No policy selects the ServiceExport, so no slices are collected."),
        unscheduled: msg("The ServiceExport is scheduled to no cluster, so no slices are collected."),
        unapplied: msg("The ServiceExport has not arrived in {cluster}.", { cluster }),
      })[state],
    why: msg("Karmada collects a member's slices only once the ServiceExport has been applied there."),
    fix: msg("Create the ServiceExport with a PropagationPolicy that places it in the clusters where the Pods run."),
    advice: ({ stuck }) => (stuck ? RESCHEDULE : undefined),
  }),
  "import-not-propagated": entry<{ state: "unselected" | "unscheduled"; stuck: boolean }>({
    title: msg("The import reaches no cluster"),
    hop: "declared",
    severity: "error",
    transient: true,
    summary: ({ state }) =>
      state === "unselected"
        ? msg("No policy selects the ServiceImport, so the derived Service stays on the control plane.")
        : msg("The ServiceImport is scheduled to no cluster, so the derived Service stays on the control plane."),
    why: msg("The derived Service and its slices go only where the ServiceImport goes."),
    fix: msg("Add a PropagationPolicy that places the ServiceImport in the clusters that call the service."),
    advice: ({ stuck }) => (stuck ? RESCHEDULE : undefined),
  }),
  "import-missing": entry({
    title: msg("Nothing imports it"),
    hop: "declared",
    severity: "error",
    transient: true,
    summary: () => msg("The Service is exported, but there is no ServiceImport of the same name."),
    why: msg("Karmada does not create the import from the export."),
    fix: msg("Create a ServiceImport of type ClusterSetIP with the Service's ports, and a PropagationPolicy for it."),
  }),
  "import-ips-ignored": entry<{ ips: string[] }>({
    title: msg("spec.ips is ignored"),
    hop: "declared",
    severity: "warning",
    summary: ({ ips }) =>
      msg("The import asks for {ips}, but each cluster gives the derived Service an address of its own.", {
        ips: listed(ips),
      }),
    why: msg("Only the ports of a ServiceImport are copied to the derived Service."),
    fix: msg("Remove spec.ips, and have clients call the derived Service by name."),
  }),
  "headless-import-ignored": entry({
    title: msg("A Headless import gets no Service"),
    hop: "declared",
    severity: "error",
    explains: [{ effects: ["derived-service-not-delivered"] }],
    syncCanCure: true,
    summary: () => msg("Karmada derives no Service from a ServiceImport of type Headless."),
    why: msg("The slices arrive, but without a Service they have no DNS name."),
    fix: msg(
      "Let Fairlead sync the service: it makes the headless derived-NAME in each importing cluster. Or use type ClusterSetIP.",
    ),
  }),
  "derived-service-not-delivered": entry<{ cluster: string; name: string; derived: boolean }>({
    title: msg("The derived Service does not arrive"),
    hop: "delivered",
    severity: "error",
    transient: true,
    family: SERVICE_FAULTS,
    explains: [
      { effects: [SLICE_FAULTS], when: (cause, effect) => inSameCluster(cause, effect) && effect.hop !== "collected" },
    ],
    syncCanCure: true,
    summary: ({ cluster, name, derived }) =>
      derived
        ? msg("{name} exists on the control plane, but does not follow the import to {cluster}.", { name, cluster })
        : msg("Karmada has not derived {name} for {cluster}.", { name, cluster }),
    why: msg(
      "Karmada propagates the derived Service and its EndpointSlices as dependencies of the ServiceImport. That needs the PropagateDeps feature gate, which Karmada's Helm chart turns off.",
    ),
    fix: msg(
      "Start karmada-controller-manager with --feature-gates=PropagateDeps=true, and set propagateDeps: true in the import's policy. Or let Fairlead sync the service.",
    ),
    advice: ({ derived }) =>
      derived
        ? undefined
        : msg(
            "Look at the ServiceImport's events and the logs of karmada-controller-manager. A derived name may have at most 63 characters.",
          ),
  }),
};
