import { msg } from "../../language/text";
import { count, listed } from "../../language/words";
import { BACKEND_FAULTS, EMPTY_PROVIDERS } from "./consequences";
import { entry } from "./entry";

export const backendEntries = {
  "workload-not-placed": entry<{ cluster: string; workload?: string; placedIn: string[] }>({
    title: msg`No workload in this provider`,
    hop: "backends",
    severity: "error",
    transient: true,
    family: BACKEND_FAULTS,
    explains: [EMPTY_PROVIDERS],
    summary: ({ cluster, workload, placedIn }) =>
      msg`${cluster} is a provider, but runs no Pod for the Service${workload && placedIn.length > 0 ? msg`: ${workload} is placed in ${listed(placedIn)}` : ""}.`,
    why: msg`A service's declaration moves no Pods. The workload needs a PropagationPolicy of its own, and replicas in each provider.`,
    fix: msg`Place the workload in this cluster, or list as providers the clusters where it runs.`,
  }),
  "selector-matches-nothing": entry<{ cluster: string; selector: string; pod: string; labels: string }>({
    title: msg`The selector matches no Pod`,
    hop: "backends",
    severity: "error",
    transient: true,
    family: BACKEND_FAULTS,
    explains: [EMPTY_PROVIDERS],
    summary: ({ cluster, selector, pod, labels }) =>
      msg`No Pod in ${cluster} has ${selector}. ${pod} runs there with ${labels || msg`no labels`}.`,
    why: msg`A Service has endpoints only for the Pods that carry every label of its selector.`,
    fix: msg`Make the Service's selector agree with the labels of the workload's Pod template.`,
  }),
  "pods-not-ready": entry<{ cluster: string; pods: number; reasons: string[] }>({
    title: msg`No Pod is ready`,
    hop: "backends",
    severity: "error",
    transient: true,
    family: BACKEND_FAULTS,
    explains: [EMPTY_PROVIDERS],
    preflight: "warns",
    summary: ({ cluster, pods, reasons }) =>
      msg`${cluster} has ${count(pods, "backend")}, and none is ready${reasons.length > 0 ? ` (${listed(reasons)})` : ""}.`,
    why: msg`Endpoints that are not ready are copied too, but get no traffic.`,
    fix: msg`Look at the Pods' events, logs and readiness probes.`,
  }),
  "pods-terminating": entry<{ cluster: string; pods: number }>({
    title: msg`Only terminating Pods are left`,
    hop: "backends",
    severity: "error",
    transient: true,
    family: BACKEND_FAULTS,
    explains: [EMPTY_PROVIDERS],
    preflight: "warns",
    summary: ({ cluster, pods }) => msg`All that still serves in ${cluster} is terminating: ${count(pods, "backend")}.`,
    why: msg`With no ready endpoint, kube-proxy falls back to those that serve while they terminate. Calls fail once they have gone.`,
    fix: msg`Scale the workload up again, or find out why its new Pods are not ready.`,
  }),
  "no-ready-endpoints": entry({
    title: msg`No provider has an endpoint`,
    hop: "backends",
    severity: "error",
    transient: true,
    summary: () => msg`No provider has a ready endpoint to share.`,
    why: msg`A Service without a selector needs EndpointSlices written in the providers. One with a selector needs ready Pods, and a running kube-controller-manager.`,
    fix: msg`List the Service's slices and Pods in a provider to see which of those is missing.`,
  }),
  "backends-not-shared": entry<{ cluster: string; ready: number }>({
    title: msg`A consumer keeps its Pods to itself`,
    hop: "backends",
    severity: "info",
    summary: ({ cluster, ready }) =>
      msg`${cluster} has ${count(ready, "ready endpoint")} of its own, but is no provider, so only its own clients use them.`,
    why: msg`The Service selects Pods in every cluster that it reaches. So this consumer can have more endpoints than expected, and hide a fault in the providers.`,
    fix: msg`Add the cluster to the providers if its Pods should be shared. Otherwise nothing.`,
  }),
  "target-port-unresolved": entry<{ cluster: string; port: string; declared: string[] }>({
    title: msg`A named target port does not exist`,
    hop: "backends",
    severity: "error",
    transient: true,
    harm: "port-fails",
    summary: ({ cluster, port, declared }) =>
      msg`Pods in ${cluster} have no container port named ${port}${declared.length > 0 ? msg`; they have ${listed(declared)}` : ""}.`,
    why: msg`Kubernetes leaves a port out of the slice when it cannot resolve its name, so the endpoints arrive with nothing to connect to.`,
    fix: msg`Give the container port that name, or set targetPort to its number.`,
  }),
  "target-port-undeclared": entry<{ cluster: string; port: string; declared: string[] }>({
    title: msg`The target port is not declared`,
    hop: "backends",
    severity: "warning",
    transient: true,
    harm: "calls-may-fail",
    summary: ({ cluster, port, declared }) =>
      msg`The Service targets port ${port}, but the containers in ${cluster} declare only ${listed(declared)}.`,
    why: msg`A container may listen on a port that it does not declare, so this is a suspicion.`,
    fix: msg`Set targetPort to the port that the process listens on, or declare that port.`,
  }),
};
