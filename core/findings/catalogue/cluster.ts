import { msg, type Text } from "../../language/text";
import { EMPTY_PROVIDERS, inSameCluster, SERVICE_FAULTS, SLICE_FAULTS, SLICES_FROM_CLUSTER } from "./consequences";
import { entry } from "./entry";

export const clusterEntries = {
  "cluster-not-ready": entry<{ cluster: string; provides: boolean }>({
    title: msg`Cluster is not ready`,
    hop: "declared",
    severity: "error",
    explains: [
      {
        effects: [
          SLICE_FAULTS,
          SERVICE_FAULTS,
          "cluster-unreadable",
          "namespace-missing",
          "crd-missing",
          "sync-failing",
          "gateway-backends-down",
          "export-not-propagated",
          "workload-not-placed",
        ],
        when: inSameCluster,
      },
      SLICES_FROM_CLUSTER,
      EMPTY_PROVIDERS,
    ],
    preflight: "warns",
    harm: "not-yet",
    summary: ({ cluster, provides }) =>
      msg`${cluster} is not ready${provides ? msg`, so its endpoints in other clusters may be dead` : msg`, so Karmada sends it no changes`}.`,
    why: msg`Karmada skips a cluster that is not ready. From v1.14 a provider's last endpoints stay in the consumers; before that they are withdrawn.`,
    fix: msg`Restore the cluster's apiserver, or its karmada-agent. If it is gone for good, take it off the lists.`,
  }),
  "cluster-unreadable": entry<{ cluster: string; reason: Text; nextStep?: Text }>({
    title: msg`Cluster cannot be read`,
    hop: "declared",
    severity: "warning",
    summary: ({ cluster, reason }) => msg`${cluster} could not be read. ${reason}`,
    why: msg`What Fairlead cannot read is unknown, not empty. For a provider, Karmada's collected Works stand in, marked unverified.`,
    fix: msg`Restore access, or reach the member directly with --member NAME=CONTEXT.`,
    advice: ({ nextStep }) => nextStep,
  }),
  "endpointslice-api-missing": entry<{ cluster: string; version?: string }>({
    title: msg`No EndpointSlice API`,
    hop: "declared",
    severity: "error",
    explains: [
      { effects: [SLICE_FAULTS, SERVICE_FAULTS, "cluster-unreadable"], when: inSameCluster },
      SLICES_FROM_CLUSTER,
      EMPTY_PROVIDERS,
    ],
    summary: ({ cluster, version }) =>
      msg`${cluster}${version ? ` (${version})` : ""} does not serve discovery.k8s.io/v1.`,
    why: msg`Karmada moves endpoints as EndpointSlices of that version, which came with Kubernetes 1.21.`,
    fix: msg`Upgrade the cluster, or take it off the lists.`,
  }),
  "namespace-missing": entry<{ cluster: string; namespace: string }>({
    title: msg`Namespace is missing`,
    hop: "delivered",
    severity: "error",
    transient: true,
    explains: [
      {
        effects: [SLICE_FAULTS, SERVICE_FAULTS, "workload-not-placed", "export-not-propagated", "sync-failing"],
        when: inSameCluster,
      },
      EMPTY_PROVIDERS,
    ],
    summary: ({ cluster, namespace }) => msg`${cluster} has no namespace ${namespace}.`,
    why: msg`Karmada creates namespaces in its members, unless they are reserved or labelled namespace.karmada.io/skip-auto-propagation.`,
    fix: msg`Create the namespace in the member, or remove that label on the control plane.`,
  }),
};
