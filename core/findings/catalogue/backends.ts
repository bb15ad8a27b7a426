import { msg } from "../../language/text";
import { listed, sentences } from "../../language/words";
import type { Unplaced } from "../../placement/unplaced";
import { BACKEND_FAULTS, EMPTY_PROVIDERS } from "./consequences";
import { type Entry, entry } from "./entry";
import { placingAdvice } from "./placing";

/** The traits of each reason why a provider has no ready endpoint. */
const EMPTIES_A_PROVIDER: Pick<Entry<never>, "hop" | "severity" | "transient" | "family" | "explains"> = {
  hop: "backends",
  severity: "error",
  transient: true,
  family: BACKEND_FAULTS,
  explains: [EMPTY_PROVIDERS],
};

export const backendEntries = {
  "workload-not-placed": entry<{ cluster: string; workload?: string; placedIn: string[]; unplaced?: Unplaced }>({
    title: msg("No workload in this provider"),
    ...EMPTIES_A_PROVIDER,
    summary: ({ cluster, workload, placedIn }) =>
      workload && placedIn.length > 0
        ? msg("{cluster} is a provider, but runs no Pod for the Service: {workload} is placed in {clusters}.", {
            cluster,
            workload,
            clusters: listed(placedIn),
          })
        : msg("{cluster} is a provider, but runs no Pod for the Service.", { cluster }),
    why: msg(
      "Sharing a Service does not propagate its Pods. The workload needs a PropagationPolicy of its own, and replicas in each provider.",
    ),
    fix: msg("Place the workload in this cluster, or list as providers the clusters where it runs."),
    advice: ({ cluster, workload, placedIn, unplaced }) =>
      workload && unplaced
        ? sentences(
            placingAdvice(unplaced, workload, cluster),
            placedIn.length > 0 && msg("Or list as providers the clusters where it runs."),
          )
        : undefined,
  }),
  "workload-not-applied": entry<{ cluster: string; workload: string; refused: boolean }>({
    title: msg("The workload has not arrived"),
    ...EMPTIES_A_PROVIDER,
    summary: ({ cluster, workload, refused }) =>
      refused
        ? msg("Karmada could not apply {workload} in {cluster}.", { cluster, workload })
        : msg("{workload} is placed in {cluster}, but Karmada does not report it as applied there.", {
            cluster,
            workload,
          }),
    why: msg("A workload has Pods in a member only once Karmada has applied its Work there."),
    fix: msg(
      "Resolve the error in the ResourceBinding's aggregatedStatus. If it has none, check karmada-controller-manager or the cluster's karmada-agent.",
    ),
  }),
  "pods-not-created": entry<{
    cluster: string;
    workload: string;
    scaledToZero: boolean;
    quota?: string;
    resources: string[];
  }>({
    title: msg("The workload has no Pod"),
    ...EMPTIES_A_PROVIDER,
    preflight: "warns",
    summary: ({ cluster, workload, scaledToZero, quota, resources }) =>
      scaledToZero
        ? msg("{workload} has no Pod in {cluster}: it is scaled to 0 there.", { cluster, workload })
        : quota
          ? msg("{workload} has no Pod in {cluster}: the ResourceQuota {quota} has no {resources} left.", {
              cluster,
              workload,
              quota,
              resources: listed(resources),
            })
          : msg("{workload} is placed in {cluster}, but has no Pod there.", { cluster, workload }),
    why: msg("Karmada reports a workload as applied even while the member refuses its Pods."),
    fix: msg(
      "Read the workload's conditions and Events in the member. A ResourceQuota, Pod security, an admission webhook or a missing ServiceAccount can each refuse its Pods.",
    ),
    advice: ({ cluster, workload, scaledToZero, quota }) =>
      scaledToZero
        ? msg("Scale {workload} up on the control plane.", { workload })
        : quota && msg("Raise the ResourceQuota {quota} in {cluster}, or free what it counts.", { cluster, quota }),
  }),
  "provider-without-pods": entry<{ cluster: string }>({
    title: msg("A provider runs no Pod"),
    hop: "backends",
    severity: "warning",
    transient: true,
    family: BACKEND_FAULTS,
    summary: ({ cluster }) => msg("{cluster} is a provider, but runs no Pod for the Service.", { cluster }),
    why: msg(
      "Fairlead cannot tell whether the workload is placed there: the control plane's workloads or bindings were not read, or it is neither a Deployment nor a StatefulSet.",
    ),
    fix: msg("Look at the workload's ResourceBinding, and at its Events in the member."),
  }),
  "selector-matches-nothing": entry<{ cluster: string; selector: string; pod: string; labels: string }>({
    title: msg("The selector matches no Pod"),
    ...EMPTIES_A_PROVIDER,
    summary: ({ cluster, selector, pod, labels }) =>
      !selector
        ? msg("The Service in {cluster} has no selector, so {pod} is not among its endpoints.", { cluster, pod })
        : labels
          ? msg("No Pod in {cluster} has {selector}. {pod} runs there with {labels}.", {
              cluster,
              selector,
              pod,
              labels,
            })
          : msg("No Pod in {cluster} has {selector}. {pod} runs there with no labels.", { cluster, selector, pod }),
    why: msg("A Service has endpoints only for the Pods that carry every label of its selector."),
    fix: msg("Make the Service's selector agree with the labels of the workload's Pod template."),
  }),
  "pods-not-ready": entry<{ cluster: string; pods: number; reasons: string[] }>({
    title: msg("No Pod is ready"),
    ...EMPTIES_A_PROVIDER,
    preflight: "warns",
    summary: ({ cluster, pods, reasons }) =>
      reasons.length > 0
        ? msg("{cluster} has {count, plural, one {# backend} other {# backends}}, and none is ready ({reasons}).", {
            cluster,
            count: pods,
            reasons: listed(reasons),
          })
        : msg("{cluster} has {count, plural, one {# backend} other {# backends}}, and none is ready.", {
            cluster,
            count: pods,
          }),
    why: msg("Endpoints that are not ready are copied too, but get no traffic."),
    fix: msg("Look at the Pods' events, logs and readiness probes."),
  }),
  "pods-terminating": entry<{ cluster: string; pods: number }>({
    title: msg("Only terminating Pods are left"),
    ...EMPTIES_A_PROVIDER,
    preflight: "warns",
    summary: ({ cluster, pods }) =>
      msg(
        "{cluster} has only {count, plural, one {# backend} other {# backends}} left, and {count, plural, one {it is} other {they are}} terminating.",
        { cluster, count: pods },
      ),
    why: msg(
      "When no endpoint is ready, kube-proxy falls back to terminating Pods that are still serving. Calls fail once those Pods have stopped.",
    ),
    fix: msg("Scale the workload up again, or find out why its new Pods are not ready."),
  }),
  "no-ready-endpoints": entry({
    title: msg("No provider has an endpoint"),
    hop: "backends",
    severity: "error",
    transient: true,
    summary: () => msg("No provider has a ready endpoint to share."),
    why: msg(
      "A Service without a selector needs EndpointSlices written in the providers. One with a selector needs ready Pods, and a running kube-controller-manager.",
    ),
    fix: msg("List the Service's EndpointSlices and Pods in a provider, to see which are missing."),
  }),
  "backends-not-shared": entry<{ cluster: string; ready: number }>({
    title: msg("A consumer's own Pods are not shared"),
    hop: "backends",
    severity: "info",
    summary: ({ cluster, ready }) =>
      msg(
        "{cluster} has {count, plural, one {# ready endpoint} other {# ready endpoints}} of its own, but is not a provider, so only its own clients use {count, plural, one {it} other {them}}.",
        { cluster, count: ready },
      ),
    why: msg(
      "The Service selects Pods in every cluster that it reaches. So this consumer can have more endpoints than expected, and hide a fault in the providers.",
    ),
    fix: msg("Add the cluster to the providers if its Pods should be shared. Otherwise no action is needed."),
  }),
  "target-port-unresolved": entry<{ cluster: string; port: string; declared: string[] }>({
    title: msg("A named target port does not exist"),
    hop: "backends",
    severity: "error",
    transient: true,
    harm: "port-fails",
    summary: ({ cluster, port, declared }) =>
      declared.length > 0
        ? msg("Pods in {cluster} have no container port named {port}; they have {ports}.", {
            cluster,
            port,
            ports: listed(declared),
          })
        : msg("Pods in {cluster} have no container port named {port}.", { cluster, port }),
    why: msg(
      "When Kubernetes cannot resolve a named targetPort, it leaves that port out of the EndpointSlice. The endpoints then arrive with no port to connect to.",
    ),
    fix: msg("Give the container port that name, or set targetPort to its number."),
  }),
  "target-port-undeclared": entry<{ cluster: string; port: string; declared: string[] }>({
    title: msg("The target port is not declared"),
    hop: "backends",
    severity: "warning",
    transient: true,
    harm: "calls-may-fail",
    summary: ({ cluster, port, declared }) =>
      msg("The Service targets port {port}, but the containers in {cluster} declare only {declared}.", {
        port,
        cluster,
        declared: listed(declared),
      }),
    why: msg("A container may listen on a port that it does not declare, so calls may still work."),
    fix: msg("Set targetPort to the port that the process listens on, or declare that port."),
  }),
};
