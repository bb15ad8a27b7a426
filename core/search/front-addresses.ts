import { uniq } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { hasInternalError } from "../findings/finding";
import type { Flow } from "../flow/types";
import { gatewayStatus } from "../gateway/status";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { mechanismOf } from "../mechanisms";
import type { Service } from "../objects/kubernetes";
import { groupBy } from "../util/collections";
import { canonical } from "./slices";

/** An address or a host name that clients call, as against an endpoint behind it. */
export interface Front {
  host: string;
  /** Set where services share the host, and only the port tells them apart. */
  ports?: number[];
  owner: Text;
}

const hostsOf = (ingress: { ip?: string; hostname?: string }[] = []) =>
  ingress.flatMap(({ ip, hostname }) => [ip, hostname]).flatMap((host) => (host ? canonical(host.toLowerCase()) : []));

const clusterIpsOf = ({ spec: { clusterIP, clusterIPs } }: Service) =>
  [clusterIP, clusterIPs].flat().flatMap((ip) => (typeof ip === "string" && ip && ip !== "None" ? canonical(ip) : []));

/** Each host that the Services of a service have, with the clusters in which they have it. */
function amongServices({ providers, consumers, declaration, facts }: Flow, hostsIn: (service: Service) => string[]) {
  const places = [...providers, ...consumers, { cluster: facts.fleet.controlPlane, service: declaration.service }];
  const found = places.flatMap(({ cluster, service }) =>
    service ? hostsIn(service).map((host) => ({ host, cluster })) : [],
  );
  return [...groupBy(found, ({ host }) => host)].map(([address, each]) => ({
    address,
    cluster: listed(uniq(each.map(({ cluster }) => cluster)), Infinity),
  }));
}

function balancers(diagnosis: Diagnosis): Front[] {
  const { flow, findings } = diagnosis;
  const mcs = flow.declaration.objects.find((object) => object.kind === "MultiClusterService");
  if (!mcs) return [];
  const usesGateway = !hasInternalError(diagnosis) && mechanismOf(flow).viewing.gatewayOf(flow, findings);
  const report = usesGateway ? gatewayStatus(flow).report : undefined;
  const gateway = report?.listeners.length ? canonical(report.address.toLowerCase()) : undefined;
  return uniq([...(gateway ? [gateway] : []), ...hostsOf(mcs.status.loadBalancer.ingress)]).map((host) => {
    const ports = ((host === gateway && report?.listeners) || mcs.spec.ports).map(({ port }) => port);
    return {
      host,
      ports: ports.length > 0 ? ports : undefined,
      owner: msg(
        "{address} is its {isGateway, select, true {gateway} other {load balancer}}{count, plural, =0 {} =1 {, on port {ports}} other {, on ports {ports}}}",
        { address: host, isGateway: host === gateway, count: ports.length, ports: listed(ports, Infinity) },
      ),
    };
  });
}

export const frontsOf = (diagnosis: Diagnosis): Front[] => [
  ...balancers(diagnosis),
  ...amongServices(diagnosis.flow, clusterIpsOf).map(({ address, cluster }) => ({
    host: address,
    owner: msg("{address} is the cluster IP in {cluster}", { address, cluster }),
  })),
  ...amongServices(diagnosis.flow, ({ status }) => hostsOf(status?.loadBalancer.ingress)).map(
    ({ address, cluster }) => ({
      host: address,
      owner: msg("{address} is the load balancer of its Service in {cluster}", { address, cluster }),
    }),
  ),
];
