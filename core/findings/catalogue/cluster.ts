import { msg, type Text } from "../../language/text";
import { entry } from "./entry";

export const clusterEntries = {
  "cluster-not-ready": entry<{ cluster: string; provides: boolean }>({
    title: msg`Cluster is not ready`,
    hop: "declared",
    severity: "error",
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
    withoutKarmada: {
      summary: ({ cluster, reason }) => msg`${cluster} could not be read. ${reason}`,
      why: msg`What Fairlead cannot read is unknown, not empty. A member that has never answered counts as a possible provider.`,
      fix: msg`Restore access through the context that --member names.`,
    },
  }),
  "endpointslice-api-missing": entry<{ cluster: string; version?: string }>({
    title: msg`No EndpointSlice API`,
    hop: "declared",
    severity: "error",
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
    summary: ({ cluster, namespace }) => msg`${cluster} has no namespace ${namespace}.`,
    why: msg`Karmada creates namespaces in its members, unless they are reserved or labelled namespace.karmada.io/skip-auto-propagation.`,
    fix: msg`Create the namespace in the member, or remove that label on the control plane.`,
    withoutKarmada: {
      summary: ({ cluster, namespace }) => msg`${cluster} has no namespace ${namespace}.`,
      why: msg`The derived Service goes into the import's namespace, and Fairlead creates no namespace.`,
      fix: msg`Create the namespace in the member.`,
    },
  }),
};
