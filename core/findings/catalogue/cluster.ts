import { msg, type Text } from "../../language/text";
import {
  EMPTY_PROVIDERS,
  inSameCluster,
  SERVICE_FAULTS,
  SLICE_FAULTS,
  SLICES_FROM_CLUSTER,
  WITHOUT_NAMESPACE,
} from "./consequences";
import { entry } from "./entry";

export const clusterEntries = {
  "cluster-not-ready": entry<{ cluster: string; provides: boolean; pods?: "answer" | "fail" }>({
    title: msg("Cluster is not ready"),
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
          "workload-not-applied",
          "pods-not-created",
          "provider-without-pods",
          "orphaned-objects",
          "deletion-stuck",
        ],
        when: inSameCluster,
      },
      SLICES_FROM_CLUSTER,
      { ...SLICES_FROM_CLUSTER, effects: ["traffic-test-failed"] },
      EMPTY_PROVIDERS,
    ],
    preflight: "warns",
    harm: "not-yet",
    summary({ cluster, provides, pods }) {
      if (pods === "answer") return msg("{cluster} is not ready, but its Pods answered a traffic test.", { cluster });
      if (pods === "fail") return msg("{cluster} is not ready, and calls to its Pods failed in a test.", { cluster });
      return provides
        ? msg("{cluster} is not ready, so its endpoints in other clusters may be dead.", { cluster })
        : msg("{cluster} is not ready, so Karmada sends it no changes.", { cluster });
    },
    advice: ({ pods }) =>
      pods &&
      (pods === "fail"
        ? msg("Drain the cluster, so that calls stop going to it. Then bring it back, and restore it.")
        : msg("Bring back the cluster's apiserver, or its karmada-agent. A drain would take working endpoints away.")),
    why: msg(
      "Karmada skips a cluster that is not ready. From v1.14 a provider's last endpoints stay in the consumers; before that they are withdrawn.",
    ),
    fix: msg(
      "Bring back the cluster's apiserver, or its karmada-agent. If its Pods are down too, drain it meanwhile, and run elsewhere what it alone provides. If it is gone for good, remove it from the service's providers and consumers.",
    ),
  }),
  "cluster-unreadable": entry<{
    cluster: string;
    reason: Text;
    nextStep?: Text;
    behindKarmada?: boolean;
    loading?: boolean;
  }>({
    title: msg("Cluster cannot be read"),
    hop: "declared",
    severity: "warning",
    inconclusive: true,
    summary: ({ cluster, reason, behindKarmada }) =>
      behindKarmada ? reason : msg("{cluster} could not be read. {reason}", { cluster, reason }),
    why: msg(
      "Fairlead treats what it cannot read as unknown, not as empty. For a provider, it shows the EndpointSlices that Karmada last collected into Works, and marks them unverified.",
    ),
    fix: msg(
      "Restore access, or reach the member directly with --member NAME=CONTEXT. For a Pull member that nothing can reach, pass --via-works NAME.",
    ),
    advice: ({ nextStep }) => nextStep,
  }),
  "endpointslice-api-missing": entry<{ cluster: string; version?: string }>({
    title: msg("No EndpointSlice API"),
    hop: "declared",
    severity: "error",
    explains: [
      { effects: [SLICE_FAULTS, SERVICE_FAULTS, "cluster-unreadable"], when: inSameCluster },
      SLICES_FROM_CLUSTER,
      EMPTY_PROVIDERS,
    ],
    summary: ({ cluster, version }) =>
      version
        ? msg("{cluster} ({version}) does not serve discovery.k8s.io/v1.", { cluster, version })
        : msg("{cluster} does not serve discovery.k8s.io/v1.", { cluster }),
    why: msg("Karmada moves endpoints as EndpointSlices of that version, which came with Kubernetes 1.21."),
    fix: msg("Upgrade the cluster, or remove it from the service's providers and consumers."),
  }),
  "namespace-missing": entry<{ cluster: string; namespace: string }>({
    title: msg("Namespace is missing"),
    hop: "delivered",
    severity: "error",
    transient: true,
    explains: WITHOUT_NAMESPACE,
    summary: ({ cluster, namespace }) => msg("{cluster} has no namespace {namespace}.", { cluster, namespace }),
    why: msg(
      "Karmada creates namespaces in its members, unless they are reserved or labelled namespace.karmada.io/skip-auto-propagation.",
    ),
    fix: msg("Create the namespace in the member, or remove that label on the control plane."),
  }),
  "namespace-terminating": entry<{ cluster: string; namespace: string }>({
    title: msg("Namespace is being deleted"),
    hop: "delivered",
    severity: "error",
    explains: [...WITHOUT_NAMESPACE, SLICES_FROM_CLUSTER],
    summary: ({ cluster, namespace }) =>
      msg("The namespace {namespace} is being deleted in {cluster}, so nothing can be created in it.", {
        cluster,
        namespace,
      }),
    why: msg("Kubernetes deletes everything in the namespace, and keeps it until the last finalizer in it is gone."),
    fix: msg(
      "Read the Namespace's conditions in the member, and clear what holds it. Karmada creates it again once it is gone.",
    ),
  }),
};
