import { sortBy } from "es-toolkit";
import type { Hit } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { servicePath } from "../fleet/service-id";
import { membersOf } from "../flow/members";
import { msg, type Text } from "../language/text";

const MAX_HITS = 20;

function addressesOf({ flow }: Diagnosis): [address: string, description: Text][] {
  return [
    ...flow.providers.flatMap(({ cluster, endpoints }) =>
      endpoints.map(({ address, pod }): [string, Text] => [
        address,
        pod
          ? msg("{address} is {pod} in {cluster}", { address, pod, cluster })
          : msg("{address} is an endpoint in {cluster}", { address, cluster }),
      ]),
    ),
    ...membersOf(flow).flatMap(({ cluster, service }): [string, Text][] =>
      service?.spec.clusterIP
        ? [
            [
              service.spec.clusterIP,
              msg("{address} is the cluster IP in {cluster}", { address: service.spec.clusterIP, cluster }),
            ],
          ]
        : [],
    ),
    ...flow.consumers.flatMap(({ cluster, dead, routes }) =>
      (dead ? routes() : [])
        .filter(({ liveness }) => liveness === "dead")
        .map(({ endpoint }): [string, Text] => [
          endpoint.address,
          msg("{address} is gone, and still in use in {cluster}", { address: endpoint.address, cluster }),
        ]),
    ),
  ];
}

/** Services and clusters by name, and services by an address that they own. An exact match comes first. */
export function search(diagnoses: readonly Diagnosis[], clusters: string[], text: string): Hit[] {
  const query = text.trim().toLowerCase();
  const isAddress = /^[\d.]+\.\d*$|^[\da-f]*:[\da-f:]*$/.test(query);
  const services = diagnoses.flatMap((diagnosis) => {
    const {
      flow: { id },
      health,
    } = diagnosis;
    const hit = { label: `${id.namespace}/${id.name}`, path: servicePath(id), health };
    if (!isAddress)
      return hit.label.includes(query) ? { hit: { ...hit, detail: id.kind }, exact: id.name === query } : [];
    const owned = addressesOf(diagnosis).filter(([address]) => address.startsWith(query));
    const [address, description] = owned.find(([each]) => each === query) ?? owned[0] ?? [];
    return description ? { hit: { ...hit, detail: description }, exact: address === query } : [];
  });
  const members = clusters
    .filter((name) => name.includes(query))
    .map((name) => ({
      hit: { label: name, detail: msg("Cluster"), path: `/clusters/${encodeURIComponent(name)}` },
      exact: name === query,
    }));
  return sortBy([...services, ...members], [({ hit, exact }) => `${exact ? 0 : 1} ${hit.label}`])
    .slice(0, MAX_HITS)
    .map(({ hit }) => hit);
}
