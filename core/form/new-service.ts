import { uniqBy } from "es-toolkit";
import type { Workload } from "../objects/kubernetes";
import { portsOfContainers } from "../objects/pods";
import { type NewObject, newObject } from "./operations";

/** The workload's own selector is preferred, as it cannot change. Its Pods' other labels may hold a version. */
export const selectorFor = ({ spec }: Workload) =>
  Object.keys(spec.selector.matchLabels).length > 0 ? spec.selector.matchLabels : spec.template.metadata.labels;

/** One port for each that the containers declare. Every port gets a name, as kube-proxy pairs ports by it. */
export function portsFor({ spec }: Workload, fallback?: number) {
  const declared = uniqBy(portsOfContainers(spec.template.spec), (each) => `${each.containerPort} ${each.protocol}`);
  const ports = declared.length === 0 && fallback ? [{ name: "", containerPort: fallback, protocol: "TCP" }] : declared;
  return ports.map(({ name, containerPort: port, protocol }) => ({
    // Two containers may use one name, and a Service may not.
    name: name && ports.filter((each) => each.name === name).length === 1 ? name : `${protocol.toLowerCase()}-${port}`,
    port,
    targetPort: port,
    protocol,
  }));
}

/** A Service of the workload's name. `port` serves where its containers declare none. */
export function serviceFor(workload: Workload, port?: number): NewObject {
  const { name, namespace } = workload.metadata;
  return newObject(
    "Service",
    { name, namespace },
    { selector: selectorFor(workload), ports: portsFor(workload, port) },
  );
}
