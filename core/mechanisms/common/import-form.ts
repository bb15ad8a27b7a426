import type { Declared, KarmadaImport, PlainImport } from "../../flow/declaration";
import type { Flow } from "../../flow/types";
import type { ServiceForm } from "../../form/service-form";
import { msg, type Text } from "../../language/text";
import { listed } from "../../language/words";
import type { Service } from "../../objects/kubernetes";
import type { Repairs } from "../mechanism";

/** kube-proxy pairs ports by name, so the import's must be the Service's. */
export const importPorts = ({ spec }: Service) =>
  spec.ports.map(({ name, port, protocol, appProtocol }) => ({ name: name || undefined, port, protocol, appProtocol }));

export const importSpec = ({ headless }: ServiceForm, service: Service) => ({
  type: headless ? "Headless" : "ClusterSetIP",
  ports: importPorts(service),
});

/** The form's fields that do not depend on where the export and the import are placed. */
export const importFields = ({ id: { namespace, name }, declaration: { optedIn, headless } }: Flow) =>
  ({ goal: "import", namespace, name, sync: optedIn, headless: headless || undefined }) as const;

export const derivedServiceGoes = ({ consumers, consumerServiceName }: Declared): Text[] =>
  consumers.length > 0
    ? [
        msg("The Service {name} and its EndpointSlices will be removed from {clusters}. Calls to it will fail.", {
          name: consumerServiceName,
          clusters: listed(consumers, 6),
        }),
      ]
    : [];

/** `serviceOf` finds the Service that is exported. */
export function importRepairs<D extends KarmadaImport | PlainImport>(
  serviceOf: (flow: Flow<D>) => Service | undefined,
): Repairs<D> {
  return {
    "port-name-mismatch"(flow, { evidence }) {
      const [{ serviceImport }, service] = [flow.declaration, serviceOf(flow)];
      if (!serviceImport || !service || evidence.kind !== "ServiceImport") return undefined;
      return {
        label: msg("Copy the Service's ports to the import"),
        operations: [{ verb: "patch", seen: serviceImport, body: { spec: { ports: importPorts(service) } } }],
      };
    },
    "import-ips-ignored": ({ declaration: { serviceImport } }) =>
      serviceImport && {
        label: msg("Remove spec.ips"),
        operations: [{ verb: "patch", seen: serviceImport, body: { spec: { ips: null } } }],
      },
  };
}
