import { memo } from "../util/memo";
import type { Pod, PodTemplate } from "./kubernetes";

/** A finished Pod keeps its address in its status, though the address is free again. */
export const isPodRunning = (pod: Pod) => pod.status.phase !== "Succeeded" && pod.status.phase !== "Failed";

export const isPodReady = (pod: Pod) =>
  !pod.metadata.deletionTimestamp &&
  pod.status.conditions.some(({ type, status }) => type === "Ready" && status === "True");

export const podAddresses = ({ status }: Pod) =>
  status.podIPs.length > 0 ? status.podIPs.map(({ ip }) => ip) : status.podIP ? [status.podIP] : [];

export function whyPodUnready(pod: Pod): string | undefined {
  if (pod.metadata.deletionTimestamp) return "Terminating";
  const waiting = pod.status.containerStatuses.find(({ state }) => state.waiting?.reason)?.state.waiting?.reason;
  return waiting ?? pod.status.conditions.find(({ status, reason }) => status !== "True" && reason)?.reason;
}

/** The Deployment or StatefulSet behind a Pod, by the names that their controllers give. */
export function workloadOfPod({ metadata: { name, labels } }: Pod): string {
  const hash = labels["pod-template-hash"];
  const end = hash && name.includes(`-${hash}-`) ? name.lastIndexOf(`-${hash}-`) : name.lastIndexOf("-");
  return end > 0 ? name.slice(0, end) : name;
}

export const MESH_SIDECARS = new Set(["istio-proxy", "linkerd-proxy", "kuma-sidecar", "consul-dataplane"]);

export const declaredPorts = ({ spec }: Pod) => portsOfContainers(spec);

/** A mesh's sidecar declares ports of its own, which say nothing of the application. */
export const portsOfContainers = memo((spec: PodTemplate["spec"]) =>
  [...spec.containers, ...spec.initContainers]
    .filter(({ name }) => !MESH_SIDECARS.has(name ?? ""))
    .flatMap(({ ports }) => ports),
);

export const portLabel = (port: number, protocol: string) =>
  protocol === "TCP" ? String(port) : `${port}/${protocol}`;
