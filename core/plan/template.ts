import type { Flow } from "../flow/types";
import type { ServiceImport } from "../objects/karmada";
import { parseObject } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";
import { getOrCreate } from "../util/collections";
import { memo } from "../util/memo";

const derivedByName = memo((_: ServiceImport) => new Map<string, Service>());

function derive({ metadata: { namespace }, spec }: ServiceImport, name: string): Service {
  return parseObject("Service", {
    metadata: { name, namespace },
    spec: {
      type: "ClusterIP",
      clusterIP: spec.type === "Headless" ? "None" : undefined,
      ports: spec.ports.map(({ name, protocol, port, appProtocol }) => ({ name, protocol, port, appProtocol })),
    },
  });
}

/** The Service that the members should have: the control plane's, or the one that an import stands for. */
export function templateOf({
  id,
  declaration: { service, serviceImport, deleting, consumerServiceName: name },
}: Flow): Service | undefined {
  if (id.kind === "MultiClusterService") return service;
  return serviceImport && !deleting
    ? getOrCreate(derivedByName(serviceImport), name, () => derive(serviceImport, name))
    : undefined;
}
