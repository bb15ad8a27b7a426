import { listed } from "../../util/words";
import { entry } from "./entry";

const RESCHEDULE =
  "The CRD came after the scheduler had given up, and it does not try again by itself. Set the binding's spec.rescheduleTriggeredAt to the present time.";

export const importEntries = {
  "crd-missing": entry<{ cluster: string; kind: string }>({
    title: "A CRD is missing",
    hop: "declared",
    severity: "error",
    summary: ({ cluster, kind }) => `${cluster} lacks the ${kind} CRD.`,
    why: "Karmada schedules an object only to the clusters that serve its kind, and does not install these CRDs in members by itself.",
    fix: "Propagate serviceexports.multicluster.x-k8s.io and serviceimports.multicluster.x-k8s.io with a ClusterPropagationPolicy.",
  }),
  "export-not-propagated": entry<{
    state: "absent" | "unselected" | "unscheduled" | "unapplied";
    cluster?: string;
    stuck?: boolean;
  }>({
    title: "The export reaches no cluster",
    hop: "declared",
    severity: "error",
    transient: true,
    summary: ({ state, cluster }) =>
      ({
        absent: "There is a ServiceImport, but no ServiceExport of the same name.",
        unselected: "No policy selects the ServiceExport, so no slices are collected.",
        unscheduled: "The ServiceExport is scheduled to no cluster, so no slices are collected.",
        unapplied: `The ServiceExport has not arrived in ${cluster}.`,
      })[state],
    why: "Karmada collects a member's slices only once the ServiceExport has been applied there.",
    fix: "Create the ServiceExport with a PropagationPolicy that places it in the clusters where the Pods run.",
    advice: ({ stuck }) => (stuck ? RESCHEDULE : undefined),
  }),
  "import-not-propagated": entry<{ state: "unselected" | "unscheduled"; stuck: boolean }>({
    title: "The import reaches no cluster",
    hop: "declared",
    severity: "error",
    transient: true,
    summary: ({ state }) =>
      `${state === "unselected" ? "No policy selects the ServiceImport" : "The ServiceImport is scheduled to no cluster"}, so the derived Service stays on the control plane.`,
    why: "The derived Service and its slices go only where the ServiceImport goes.",
    fix: "Add a PropagationPolicy that places the ServiceImport in the clusters that call the service.",
    advice: ({ stuck }) => (stuck ? RESCHEDULE : undefined),
  }),
  "import-missing": entry({
    title: "Nothing imports it",
    hop: "declared",
    severity: "error",
    transient: true,
    summary: () => "The Service is exported, but there is no ServiceImport of the same name.",
    why: "Karmada does not create the import from the export.",
    fix: "Create a ServiceImport of type ClusterSetIP with the Service's ports, and a PropagationPolicy for it.",
  }),
  "import-ips-ignored": entry<{ ips: string[] }>({
    title: "spec.ips is ignored",
    hop: "declared",
    severity: "warning",
    summary: ({ ips }) =>
      `The import asks for ${listed(ips)}, but each cluster gives the derived Service an address of its own.`,
    why: "Karmada copies only the ports of a ServiceImport to the derived Service.",
    fix: "Remove spec.ips, and have clients call the derived Service by name.",
  }),
  "headless-import-ignored": entry({
    title: "A Headless import gets no Service",
    hop: "declared",
    severity: "error",
    summary: () => "Karmada derives no Service from a ServiceImport of type Headless.",
    why: "The slices arrive, but without a Service they have no DNS name.",
    fix: "Use type ClusterSetIP, or create a headless Service named derived-NAME in each importing cluster.",
  }),
  "derived-service-not-delivered": entry<{ cluster: string; name: string; derived: boolean }>({
    title: "The derived Service does not arrive",
    hop: "delivered",
    severity: "error",
    transient: true,
    summary: ({ cluster, name, derived }) =>
      derived
        ? `${name} exists on the control plane, but does not follow the import to ${cluster}.`
        : `Karmada has not derived ${name} for ${cluster}.`,
    why: "The derived Service and its slices travel as dependencies of the import. That needs the PropagateDeps feature gate, which the Helm chart turns off.",
    fix: "Start karmada-controller-manager with --feature-gates=PropagateDeps=true, and set propagateDeps: true in the import's policy.",
    advice: ({ derived }) =>
      derived
        ? undefined
        : "Look at the ServiceImport's events and the logs of karmada-controller-manager. A derived name may have at most 63 characters.",
  }),
};
