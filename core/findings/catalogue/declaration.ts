import { msg, type Text } from "../../language/text";
import { listed } from "../../language/words";
import { FINALIZER } from "../../objects/keys";
import {
  BACKEND_FAULTS,
  EMPTY_PROVIDERS,
  inSameCluster,
  NO_ADDRESS,
  SAME_SLICES,
  SERVICE_FAULTS,
  SLICE_FAULTS,
} from "./consequences";
import { entry } from "./entry";

const GATE = "--feature-gates=MultiClusterService=true";

export const declarationEntries = {
  "service-not-found": entry<{ name: string; similar?: string; cluster?: string }>({
    title: msg("No Service of this name"),
    hop: "declared",
    severity: "error",
    transient: true,
    explains: [
      { effects: [SLICE_FAULTS, SERVICE_FAULTS, BACKEND_FAULTS], when: ({ cluster }) => cluster === undefined },
      { effects: [BACKEND_FAULTS], when: inSameCluster },
      NO_ADDRESS,
      EMPTY_PROVIDERS,
    ],
    summary: ({ name, similar }) =>
      similar
        ? msg("The control plane has no Service named {name}, though it has one named {similar}.", { name, similar })
        : msg("The control plane has no Service named {name}.", { name }),
    why: msg(
      "Karmada looks for a Service with the same name and namespace as the MultiClusterService or ServiceExport. No field can point at another Service.",
    ),
    fix: msg("Create the Service on the control plane, or declare the service again under the Service's name."),
    advice: ({ similar }) =>
      similar && msg("Delete this declaration and create it again with the name {similar}.", { similar }),
  }),
  "cluster-not-found": entry<{ cluster: string; similar?: string; workloadIn?: string[] }>({
    title: msg("Unknown cluster"),
    hop: "declared",
    severity: "error",
    explains: [
      {
        effects: ["export-not-propagated", "import-not-propagated"],
        when: (cause, effect) => cause.unscheduled !== undefined && cause.unscheduled === effect.unscheduled,
      },
    ],
    summary: ({ cluster }) => msg("No cluster named {cluster} is registered, so Karmada skips it.", { cluster }),
    why: msg("Karmada accepts any cluster name, and ignores those that it does not know."),
    fix: msg("Correct the name, or join the cluster to Karmada."),
    advice: ({ cluster, similar, workloadIn = [] }) =>
      similar
        ? msg("Change {cluster} to {similar}, if that is the cluster you meant.", { cluster, similar })
        : workloadIn.length > 0
          ? msg(
              "Join {cluster} to Karmada, or list as providers the clusters where the workload is placed: {clusters}.",
              {
                cluster,
                clusters: listed(workloadIn),
              },
            )
          : undefined,
  }),
  "deprecated-fields-ignored": entry<{ fields: string[] }>({
    title: msg("Old cluster fields are ignored"),
    hop: "declared",
    severity: "warning",
    summary: ({ fields }) => msg("Karmada ignores {fields}.", { fields: listed(fields) }),
    why: msg("Since v1.9 only providerClusters and consumerClusters count, and an empty list means every cluster."),
    fix: msg("Move the names to spec.providerClusters and spec.consumerClusters, each as `- name: CLUSTER`."),
  }),
  "ports-not-filtered": entry<{ ports: Text[] }>({
    title: msg("More ports are exposed than listed"),
    hop: "declared",
    severity: "warning",
    summary: ({ ports }) =>
      msg("spec.ports leaves out {ports}, which other clusters can reach all the same.", { ports: listed(ports) }),
    why: msg("For type CrossCluster, Karmada shares every port of the Service, whatever spec.ports says."),
    fix: msg("Move private ports to a second Service, or list them all to show what is shared."),
  }),
  "controller-not-running": entry<{ cause: "gate" | "probably-gate" | "down" }>({
    title: msg("Karmada's controller is not running"),
    hop: "declared",
    severity: "error",
    transient: true,
    explains: [
      { effects: [SLICE_FAULTS, SERVICE_FAULTS, "orphaned-objects"] },
      {
        effects: [
          "export-not-propagated",
          "import-not-propagated",
          "workload-not-placed",
          "workload-not-applied",
          "deletion-stuck",
        ],
        when: (cause, effect) => cause.awaitsController === true && effect.awaitsController === true,
      },
    ],
    syncCanCure: true,
    preflight: "warns",
    summary: ({ cause }) =>
      ({
        gate: msg(
          "Karmada's controller manager is up, and has not accepted this service: the MultiClusterService feature gate is off, unless the manager only has a backlog.",
        ),
        "probably-gate": msg(
          "Karmada has not accepted this service: the MultiClusterService feature gate is probably off, as it is by default.",
        ),
        down: msg("karmada-controller-manager is down: nobody renews its leader Lease."),
      })[cause],
    why: msg(
      "The controller adds a finalizer to each MultiClusterService that it accepts. Without the controller, no endpoint leaves its cluster and no status says so.",
    ),
    fix: msg("Start karmada-controller-manager, and the karmada-agent of each Pull provider, with {flag}.", {
      flag: GATE,
    }),
    advice: ({ cause }) =>
      cause === "down"
        ? msg("Look at the Pods and logs of karmada-controller-manager in the host cluster.")
        : undefined,
  }),
  "load-balancer-unserved": entry<{ bothTypes: boolean }>({
    title: msg("No load balancer serves it"),
    hop: "declared",
    severity: "error",
    transient: true,
    syncCanCure: true,
    preflight: "left-to-balancer",
    summary: () => msg("No provider has given this LoadBalancer service an address."),
    why: msg(
      "Karmada does nothing for type LoadBalancer. It waits for an outside provider to write status.loadBalancer.ingress.",
    ),
    fix: msg(
      "Let Fairlead's gateway serve it, or install another provider. To reach the Service from other clusters instead, use type CrossCluster.",
    ),
    advice: ({ bothTypes }) =>
      bothTypes
        ? msg(
            "Create the MultiClusterService again with one type. For an address outside the fleet as well, add a second Service with a MultiClusterService of type LoadBalancer.",
          )
        : undefined,
  }),
  "type-missing": entry({
    title: msg("No type is set"),
    hop: "declared",
    severity: "error",
    summary: () => msg("spec.types names neither CrossCluster nor LoadBalancer, so Karmada does nothing."),
    why: msg("Karmada's webhook accepts an empty list of types, and refuses to change it later."),
    fix: msg("Delete the MultiClusterService and create it again with `types: [CrossCluster]`."),
  }),
  "types-conflict": entry({
    title: msg("Both types are listed"),
    hop: "declared",
    severity: "info",
    summary: () => msg("spec.types lists both CrossCluster and LoadBalancer. Karmada acts on CrossCluster alone."),
    why: msg("Current webhooks refuse two types at once, so every later edit of this object will be refused."),
    fix: msg(
      "Create it again with one type. If you need both, add a second Service with a MultiClusterService of its own.",
    ),
  }),
  "deletion-stuck": entry<{ finalizers: string[]; work?: string }>({
    title: msg("Deletion hangs"),
    hop: "declared",
    severity: "warning",
    transient: true,
    asSevereAsEffects: true,
    explains: [
      { effects: [SLICE_FAULTS, SERVICE_FAULTS, "service-not-found"], when: ({ cluster }) => cluster === undefined },
      { effects: [SLICE_FAULTS], when: (cause, effect) => inSameCluster(cause, effect) && SAME_SLICES(cause, effect) },
    ],
    summary: ({ finalizers: all, work }) => {
      const [finalizers, count] = [listed(all), all.length];
      return work
        ? msg(
            "The orphaned Work {work} was deleted, but is still held by {count, plural, =1 {the finalizer} other {the finalizers}} {finalizers}.",
            { work, count, finalizers },
          )
        : msg(
            "It was deleted, but is still held by {count, plural, =1 {the finalizer} other {the finalizers}} {finalizers}.",
            { count, finalizers },
          );
    },
    why: msg("The finalizer stays when the feature gate is turned off, and then nothing removes it."),
    fix: msg(
      "Run karmada-controller-manager with {flag} until the object is gone. Removing the finalizer by hand leaves Works and copied EndpointSlices behind.",
      { flag: GATE },
    ),
    advice: ({ finalizers, work }) =>
      work &&
      (finalizers.includes(FINALIZER.dispatch)
        ? msg(
            "Only karmada-controller-manager with {flag} removes that finalizer. If the gate is off, nothing will: remove it by hand, and delete the consumers' Works of the same name.",
            { flag: GATE },
          )
        : msg(
            "Karmada removes that finalizer once it has cleaned up after the Work. Check that karmada-controller-manager, or the cluster's karmada-agent, runs and reaches the member.",
          )),
  }),
  "policy-overridden": entry<{ policy: string }>({
    title: msg("A policy no longer places the Service"),
    hop: "declared",
    severity: "info",
    preflight: "ignored",
    summary: ({ policy }) =>
      msg("{policy} selects the Service, but the MultiClusterService decides where it goes.", { policy }),
    why: msg(
      "A MultiClusterService overrides any PropagationPolicy that selects its Service, and propagates the Service only to its providers and consumers.",
    ),
    fix: msg(
      "No action is needed, unless a cluster that the policy names needs the Service. If so, add that cluster as a consumer.",
    ),
  }),
};
