import { uniqBy } from "es-toolkit";
import { registeredClusters } from "../flow/members";
import type { Consumer, Flow } from "../flow/types";
import { portsInUse } from "../flow/usable";
import { wantedServiceOf } from "../mechanisms";
import { isKnownNotReady, notReadySince } from "../objects/clusters";
import type { Service } from "../objects/kubernetes";
import { named } from "../objects/meta";
import { samePort } from "../objects/slices";
import type { Connection } from "./record";

/** One TCP port of one endpoint. */
export type Target = Required<Pick<Connection, "provider" | "address" | "port" | "servicePort">>;

export const targetKey = ({ provider, address, port }: Pick<Connection, "provider" | "address" | "port">) =>
  `${provider} ${address} ${port}`;

/** The Service that a consumer's clients call. Where the consumer cannot be read, it is the one that should be there. */
export const calledService = (flow: Flow, { service }: Consumer): Pick<Service, "spec"> | undefined =>
  service ?? wantedServiceOf(flow);

/**
 * Every endpoint that a consumer calls or should call, those that it calls first. One that is known to be gone is left
 * out, as its address may belong to another Pod by now.
 */
export function endpointsFor(flow: Flow, consumer: Consumer): Target[] {
  const service = calledService(flow, consumer);
  if (!service) return [];
  const called = consumer
    .routes()
    .filter(({ liveness }) => liveness !== "dead")
    .map(({ origin, endpoint: { address }, slice }) => ({ provider: origin, address, slice }));
  const offered = flow.providers.flatMap(({ cluster, endpoints }) =>
    endpoints.filter(({ ready }) => ready).map(({ address, slice }) => ({ provider: cluster, address, slice })),
  );
  const targets = [...called, ...offered].flatMap(({ provider, address, slice }) =>
    portsInUse(service, slice).flatMap((offer) => {
      const servicePort = service.spec.ports.find((port) => samePort(port, offer))?.port;
      return offer.protocol === "TCP" && offer.port && servicePort
        ? { provider, address, port: offer.port, servicePort }
        : [];
    }),
  );
  return uniqBy(targets, targetKey);
}

export const isStarved = ({ supply, dead }: Consumer) => supply === "none" || Boolean(dead);

/** Since when a provider has been not ready or silent: minus infinity if nothing tells, and undefined if it is up. */
export function downSince(flow: Flow, cluster: string): number | undefined {
  const record = named(registeredClusters(flow), cluster);
  const unreadable = flow.providers.find((provider) => provider.cluster === cluster)?.unreadable;
  // A member that is silent only because Karmada's proxy is down may be well.
  const silence = unreadable?.why === "unreachable" && !unreadable.part ? unreadable : undefined;
  if (!isKnownNotReady(record) && !silence) return undefined;
  const known = [notReadySince(record), silence?.since].filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : -Infinity;
}
