import type { Facts } from "../../fleet/facts";
import { declaringObject } from "../../fleet/hub";
import type { KarmadaImport, PlainImport } from "../../flow/declaration";
import type { ServiceImport } from "../../objects/karmada";
import { parseObject } from "../../objects/kinds";
import type { Service } from "../../objects/kubernetes";
import { getOrCreate } from "../../util/collections";
import { memo } from "../../util/memo";
import { intentIn } from "./declared";

export const importOf = ({ fleet, id }: Facts) => declaringObject(fleet, { ...id, kind: "ServiceImport" });

/** What a ServiceImport declares on any hub. */
export const readImport = (serviceImport: ServiceImport | undefined) =>
  serviceImport && {
    ...intentIn(serviceImport),
    serviceImport,
    portsFrom: serviceImport,
    headless: serviceImport.spec.type === "Headless",
  };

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

/** The Service that an import stands for in its consumers. */
export const derivedService = ({ serviceImport, deleting, consumerServiceName: name }: KarmadaImport | PlainImport) =>
  serviceImport && !deleting
    ? getOrCreate(derivedByName(serviceImport), name, () => derive(serviceImport, name))
    : undefined;
