import { entry } from "./entry";

export const clusterEntries = {
  "cluster-not-ready": entry<{ cluster: string; provides: boolean }>({
    title: "Cluster is not ready",
    hop: "declared",
    severity: "error",
    summary: ({ cluster, provides }) =>
      `${cluster} is not ready${provides ? ", so its endpoints in other clusters may be dead" : ", so Karmada sends it no changes"}.`,
    why: "Karmada skips a cluster that is not ready. From v1.14 a provider's last endpoints stay in the consumers; before that they are withdrawn.",
    fix: "Restore the cluster's apiserver, or its karmada-agent. If it is gone for good, take it off the lists.",
  }),
  "cluster-unreadable": entry<{ cluster: string; reason: string; nextStep?: string }>({
    title: "Cluster cannot be read",
    hop: "declared",
    severity: "warning",
    summary: ({ cluster, reason }) => `${cluster} could not be read. ${reason}`,
    why: "What Fairlead cannot read is unknown, not empty. For a provider, Karmada's collected Works stand in, marked unverified.",
    fix: "Restore access, or reach the member directly with --member NAME=CONTEXT.",
    advice: ({ nextStep }) => nextStep,
  }),
  "endpointslice-api-missing": entry<{ cluster: string; version?: string }>({
    title: "No EndpointSlice API",
    hop: "declared",
    severity: "error",
    summary: ({ cluster, version }) =>
      `${cluster}${version ? ` (${version})` : ""} does not serve discovery.k8s.io/v1.`,
    why: "Karmada moves endpoints as EndpointSlices of that version, which came with Kubernetes 1.21.",
    fix: "Upgrade the cluster, or take it off the lists.",
  }),
  "namespace-missing": entry<{ cluster: string; namespace: string }>({
    title: "Namespace is missing",
    hop: "delivered",
    severity: "error",
    transient: true,
    summary: ({ cluster, namespace }) => `${cluster} has no namespace ${namespace}.`,
    why: "Karmada creates namespaces in its members, unless they are reserved or labelled namespace.karmada.io/skip-auto-propagation.",
    fix: "Create the namespace in the member, or remove that label on the control plane.",
  }),
};
