import type { Diagnosis } from "../diagnosis/diagnose";
import type { Health } from "../diagnosis/health";
import { servicePath } from "../fleet/service-id";
import { linksOf, membersOf } from "../flow/queries";
import { byText } from "../util/collections";

const MAX_HITS = 20;

export interface Hit {
  label: string;
  detail: string;
  path: string;
  health?: Health;
}

function addressesOf({ flow }: Diagnosis): [address: string, role: string][] {
  return [
    ...flow.providers.flatMap(({ cluster, endpoints }) =>
      endpoints.map(({ address, pod }): [string, string] => [address, `${pod ?? "an endpoint"} in ${cluster}`]),
    ),
    ...membersOf(flow).flatMap(({ cluster, service }): [string, string][] =>
      service?.spec.clusterIP ? [[service.spec.clusterIP, `the cluster IP in ${cluster}`]] : [],
    ),
    ...linksOf(flow).flatMap(({ consumer, stale }) =>
      stale.map(({ address }): [string, string] => [address, `gone, and still in use in ${consumer}`]),
    ),
  ];
}

/** Services and clusters by name, and services by an address that they own. An exact match comes first. */
export function search(diagnoses: Diagnosis[], clusters: string[], text: string): Hit[] {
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
    const [address, role] = owned.find(([each]) => each === query) ?? owned[0] ?? [];
    return address ? { hit: { ...hit, detail: `${address} is ${role}` }, exact: address === query } : [];
  });
  const members = clusters
    .filter((name) => name.includes(query))
    .map((name) => ({
      hit: { label: name, detail: "Cluster", path: `/clusters/${encodeURIComponent(name)}` },
      exact: name === query,
    }));
  return [...services, ...members]
    .sort(byText(({ hit, exact }) => `${exact ? 0 : 1} ${hit.label}`))
    .slice(0, MAX_HITS)
    .map(({ hit }) => hit);
}
