import { sortBy } from "es-toolkit";
import type { Pod, Service } from "@/core/objects/kubernetes";
import { declaredPorts } from "@/core/objects/pods";
import { hasLabels } from "@/core/objects/selectors";

/** The ports and endpoints that Kubernetes gives a Service, from the Pods of its namespace. */
export function sliceContent(cluster: string, { metadata: { namespace }, spec }: Service, all: Pod[]) {
  const pods = sortBy(
    all.filter((pod) => pod.status.podIP && hasLabels(pod.metadata.labels, spec.selector)),
    [({ metadata }) => metadata.name],
  );
  const ports = spec.ports.flatMap(({ name, protocol, port, targetPort = port }) => {
    const number =
      typeof targetPort === "number"
        ? targetPort
        : pods.flatMap(declaredPorts).find((each) => each.name === targetPort)?.containerPort;
    return number && pods.length > 0 ? { name, protocol, port: number } : [];
  });
  const endpoints = pods.map(({ metadata, status }) => {
    const serving = status.conditions.some((each) => each.type === "Ready" && each.status === "True");
    const terminating = metadata.deletionTimestamp !== undefined;
    return {
      addresses: [status.podIP],
      conditions: { ready: (serving && !terminating) || spec.publishNotReadyAddresses === true, serving, terminating },
      hostname: metadata.labels["statefulset.kubernetes.io/pod-name"],
      nodeName: `${cluster}-node`,
      targetRef: { kind: "Pod", name: metadata.name, namespace },
    };
  });
  return { kind: "EndpointSlice" as const, addressType: "IPv4", ports, endpoints };
}
