import { listed } from "../../util/words";
import { entry } from "./entry";

const GATE = "--feature-gates=MultiClusterService=true";

export const declarationEntries = {
  "service-not-found": entry<{ name: string; similar?: string }>({
    title: "No Service of this name",
    hop: "declared",
    severity: "error",
    transient: true,
    summary: ({ name, similar }) =>
      `The control plane has no Service named ${name}${similar ? `, though it has one named ${similar}` : ""}.`,
    why: "Karmada finds the Service by the declaration's own name and namespace. No field points at another.",
    fix: "Create the Service on the control plane, or declare the service again under the Service's name.",
    advice: ({ similar }) => similar && `Delete this declaration and create it again with the name ${similar}.`,
  }),
  "cluster-not-found": entry<{ cluster: string; similar?: string }>({
    title: "Unknown cluster",
    hop: "declared",
    severity: "error",
    summary: ({ cluster }) => `No cluster named ${cluster} is registered, so Karmada skips it.`,
    why: "Karmada accepts any cluster name and passes over those that it does not know.",
    fix: "Correct the name, or join the cluster to Karmada.",
    advice: ({ cluster, similar }) => similar && `Change ${cluster} to ${similar}, if that is the cluster you meant.`,
  }),
  "deprecated-fields-ignored": entry<{ fields: string[] }>({
    title: "Old cluster fields are ignored",
    hop: "declared",
    severity: "warning",
    summary: ({ fields }) => `Karmada ignores ${listed(fields)}.`,
    why: "Since v1.9 only providerClusters and consumerClusters count, and an empty list means every cluster.",
    fix: "Move the names to spec.providerClusters and spec.consumerClusters, each as `- name: CLUSTER`.",
  }),
  "ports-not-filtered": entry<{ ports: string[] }>({
    title: "More ports are exposed than listed",
    hop: "declared",
    severity: "warning",
    summary: ({ ports }) => `spec.ports leaves out ${listed(ports)}, which other clusters can reach all the same.`,
    why: "For type CrossCluster, Karmada shares every port of the Service, whatever spec.ports says.",
    fix: "Move private ports to a second Service, or list them all to show what is shared.",
  }),
  "controller-not-running": entry<{ cause: "gate" | "probably-gate" | "down" }>({
    title: "Karmada's controller is not running",
    hop: "declared",
    severity: "error",
    transient: true,
    summary: ({ cause }) =>
      ({
        gate: "The MultiClusterService feature gate is off: Karmada's controller manager is up, and has not taken this service on.",
        "probably-gate":
          "Karmada has not taken this service on: the MultiClusterService feature gate is probably off, as it is by default.",
        down: "karmada-controller-manager is down: nobody renews its leader Lease.",
      })[cause],
    why: "The controller adds a finalizer to each MultiClusterService that it accepts. Without the controller, no endpoint leaves its cluster and no status says so.",
    fix: `Start karmada-controller-manager, and the karmada-agent of each Pull provider, with ${GATE}. Or let Fairlead sync the service.`,
    advice: ({ cause }) =>
      cause === "down"
        ? "Look at the Pods and logs of karmada-controller-manager in the host cluster. Meanwhile Fairlead can sync the service."
        : undefined,
  }),
  "load-balancer-unserved": entry({
    title: "No load balancer serves it",
    hop: "declared",
    severity: "error",
    transient: true,
    summary: () => "No provider has given this LoadBalancer service an address.",
    why: "Karmada does nothing for type LoadBalancer. It waits for an outside provider to write status.loadBalancer.ingress.",
    fix: "Install a multi-cluster load-balancer provider. To reach the Service from other clusters instead, use type CrossCluster.",
  }),
  "type-missing": entry({
    title: "No type is set",
    hop: "declared",
    severity: "error",
    summary: () => "spec.types names neither CrossCluster nor LoadBalancer, so Karmada does nothing.",
    why: "Karmada's webhook accepts an empty list of types, and refuses to change it later.",
    fix: "Delete the MultiClusterService and create it again with `types: [CrossCluster]`.",
  }),
  "types-conflict": entry({
    title: "Both types are listed",
    hop: "declared",
    severity: "info",
    summary: () => "spec.types lists both CrossCluster and LoadBalancer. Karmada acts on CrossCluster alone.",
    why: "Current webhooks refuse two types at once, so every later edit of this object will be refused.",
    fix: "Create it again with one type. For both, use a second Service with a MultiClusterService of its own.",
  }),
  "deletion-stuck": entry<{ finalizers: string[] }>({
    title: "Deletion hangs",
    hop: "declared",
    severity: "warning",
    transient: true,
    summary: ({ finalizers }) => `It was deleted, and still waits for ${listed(finalizers)}.`,
    why: "The finalizer stays when the feature gate is turned off, and then nothing removes it.",
    fix: `Run karmada-controller-manager with ${GATE} until it is gone. Removing the finalizer by hand leaves Works and copies behind.`,
  }),
  "policy-overridden": entry<{ policy: string }>({
    title: "A policy no longer places the Service",
    hop: "declared",
    severity: "info",
    summary: ({ policy }) => `${policy} selects the Service, but the MultiClusterService decides where it goes.`,
    why: "A MultiClusterService takes its Service from any policy, and sends it to its providers and consumers alone.",
    fix: "Nothing, unless a cluster that the policy names needs the Service: then add it as a consumer.",
  }),
};
