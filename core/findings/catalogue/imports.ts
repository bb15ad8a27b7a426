import { msg, type Text } from "../../language/text";
import { listed, sentences } from "../../language/words";
import { MAX_NAME_LENGTH } from "../../objects/keys";
import type { Unplaced } from "../../placement/unplaced";
import { inSameCluster, NOTHING_TO_COLLECT, SERVICE_FAULTS, SLICE_FAULTS } from "./consequences";
import { entry } from "./entry";
import { pendingAdvice, titleOf } from "./placing";

/** Why Karmada places an export or an import nowhere. */
export interface Nowhere extends Unplaced {
  /** The missing CRD has come since, and the scheduler must be made to try again in this way. */
  retry?: "trigger" | "restart";
}

function nowhereSummary({ why, policy }: Nowhere, kind: string) {
  if (why === "no-policy") return msg("No policy selects the {kind}.", { kind });
  if (why === "unbound") return msg("Karmada has made no ResourceBinding for the {kind}.", { kind });
  return policy && why === "pending"
    ? msg("Karmada has not yet acted on {policy}, which selects the {kind}.", { kind, policy: titleOf(policy) })
    : msg("The {kind} is scheduled to no cluster.", { kind });
}

function nowhereAdvice({ why, policy, retry }: Nowhere, kind: string) {
  if (retry === "trigger")
    return msg(
      "The CRD was installed after scheduling had failed, and karmada-scheduler does not try again by itself. Set the ResourceBinding's spec.rescheduleTriggeredAt to the current time.",
    );
  if (retry === "restart")
    return msg(
      "The CRD was installed after scheduling had failed, and karmada-scheduler does not try again by itself. In this version of Karmada, restart the scheduler.",
    );
  if (why === "no-policy") return undefined;
  if (why === "unbound") return msg("Check whether a policy selects the {kind}: the policies were not read.", { kind });
  if (why === "pending") return pendingAdvice({ policy: policy && titleOf(policy), object: kind });
  return policy
    ? msg("Make the placement of {policy} fit a cluster. The ResourceBinding's conditions say why none does.", {
        policy: titleOf(policy),
      })
    : msg("Check the ResourceBinding's conditions, and that karmada-scheduler is running.");
}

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
    nowhere?: Nowhere;
    cluster?: string;
    name?: string;
  }>({
    title: msg("The export reaches no cluster"),
    hop: "declared",
    severity: "error",
    transient: true,
    explains: [NOTHING_TO_COLLECT, { effects: ["orphaned-objects"] }],
    summary: ({ nowhere, cluster }) =>
      nowhere
        ? sentences(nowhereSummary(nowhere, "ServiceExport"), msg("So no slices are collected."))
        : cluster
          ? msg("The ServiceExport has not arrived in {cluster}.", { cluster })
          : msg("There is a ServiceImport, but no ServiceExport of the same name."),
    why: msg("Karmada collects a member's slices only once the ServiceExport has been applied there."),
    fix: msg("Create the ServiceExport with a PropagationPolicy that places it in the clusters where the Pods run."),
    advice: ({ nowhere, cluster }) =>
      nowhere
        ? nowhere.why === "no-policy"
          ? msg("Add a PropagationPolicy that places the ServiceExport in the clusters where the Pods run.")
          : nowhereAdvice(nowhere, "ServiceExport")
        : cluster &&
          msg(
            "Resolve the error in the Work's Applied condition. If the Work has no such condition, check karmada-controller-manager or the cluster's karmada-agent.",
          ),
  }),
  "import-not-propagated": entry<{ nowhere: Nowhere }>({
    title: msg("The import reaches no cluster"),
    hop: "declared",
    severity: "error",
    transient: true,
    summary: ({ nowhere }) =>
      sentences(nowhereSummary(nowhere, "ServiceImport"), msg("So the derived Service stays on the control plane.")),
    why: msg("The derived Service and its slices go only where the ServiceImport goes."),
    fix: msg("Add a PropagationPolicy that places the ServiceImport in the clusters that call the service."),
    advice: ({ nowhere }) => nowhereAdvice(nowhere, "ServiceImport"),
  }),
  "import-missing": entry({
    title: msg("Nothing imports it"),
    hop: "declared",
    severity: "error",
    transient: true,
    summary: () => msg("The Service is exported, but there is no ServiceImport of the same name."),
    why: msg(
      "Karmada does not create the import from the export. Only an export that serves a MultiClusterIngress or a load balancer needs none.",
    ),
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
    fix: msg("Create a headless Service derived-NAME in each importing cluster, or use type ClusterSetIP."),
  }),
  "derived-service-not-delivered": entry<{ cluster: string; name: string; derived?: boolean }>({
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
      derived === undefined
        ? msg("{cluster} lacks the derived Service {name}.", { cluster, name })
        : derived
          ? msg("{name} exists on the control plane, but does not follow the import to {cluster}.", { name, cluster })
          : msg("Karmada has not derived {name} for {cluster}.", { name, cluster }),
    why: msg(
      "Karmada propagates the derived Service and its EndpointSlices as dependencies of the ServiceImport. That needs the PropagateDeps feature gate, which Karmada's Helm chart turns off.",
    ),
    fix: msg(
      "Start karmada-controller-manager with --feature-gates=PropagateDeps=true, and set propagateDeps: true in the import's policy.",
    ),
    advice: ({ derived }) =>
      derived === false
        ? msg("Look at the ServiceImport's events and the logs of karmada-controller-manager.")
        : undefined,
  }),
  "derived-name-too-long": entry<{ name: string }>({
    title: msg("The derived name is too long"),
    hop: "declared",
    severity: "error",
    explains: [{ effects: [SLICE_FAULTS, "derived-service-not-delivered", "headless-import-ignored", "sync-failing"] }],
    summary: ({ name }) =>
      msg("{name} has {length} characters, and neither a Service's name nor a label may have more than {limit}.", {
        name,
        length: name.length,
        limit: MAX_NAME_LENGTH,
      }),
    why: msg("The derived Service is named derived-NAME, and each of its slices has that name in a label."),
    fix: msg(
      "Export a Service whose name has at most 55 characters. A MultiClusterService adds nothing to the name, and can share this one as it is.",
    ),
  }),
  "import-port-missing": entry<{ ports: Text[] }>({
    title: msg("The import lacks a port"),
    hop: "declared",
    severity: "info",
    summary: ({ ports }) =>
      msg("The Service has {ports}, which the ServiceImport lacks, so other clusters cannot call it.", {
        ports: listed(ports),
      }),
    why: msg("The derived Service takes its ports from the ServiceImport alone. Leaving one out may be deliberate."),
    fix: msg("Add the port to the ServiceImport if other clusters need it."),
  }),
};
