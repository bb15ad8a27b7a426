import { clamp, uniq } from "es-toolkit";
import ipaddr from "ipaddr.js";
import { dnsName } from "../flow/declaration";
import { localClaims } from "../flow/overlap";
import type { Consumer, Flow } from "../flow/types";
import { isHostname, isPort, parseHost } from "../gateway/hosts";
import { msg, type Text } from "../language/text";
import type { Service } from "../objects/kubernetes";
import { groupBy, sortedUnique } from "../util/collections";
import { calledService, downSince, endpointsFor, isStarved, type Target, targetKey } from "./endpoints";
import { hasFailed } from "./faults";
import { policiesTellingApart } from "./policies";
import type { Circumstances, Connection } from "./record";
import { standingTests } from "./standing";

const PODS_PER_PROVIDER = 3;
/** kube-proxy picks an endpoint at random, so one try could not tell a bad endpoint from a bad cluster IP. */
const CLUSTER_IP_TRIES = 3;
/** The report has to fit into a termination message, which is 4096 bytes at most. */
const MOST_CONNECTIONS = 144;

/** Stands for the cluster IP of a member that cannot be read. The Pod then uses the address that the name has. */
export const BY_NAME = "name";

export interface TrafficPlan {
  consumer: string;
  dnsName: string;
  family: "IPv4" | "IPv6";
  /** The name must resolve to an address of each group: the cluster IP, or for a headless Service each provider's. */
  expected: string[][];
  attempts: Omit<Connection, "outcome" | "ms">[];
  circumstances: Circumstances;
}

/** Whether a test may connect to it. A loopback or link-local address leads to the Node, or to a metadata service. */
export function mayConnect(address: string): boolean {
  return parseHost(address) === address && ipaddr.parse(address).range() !== "loopback";
}

/** A few Pods of each provider, on all ports. Those that failed last time come first, so that a pass means a cure. */
function sample(targets: Target[], failedBefore: ReadonlySet<string>, room: number): Target[] {
  const providers = [...groupBy(targets, ({ provider }) => provider).values()].map((own) => {
    const again = own.filter((target) => failedBefore.has(targetKey(target)));
    const addresses = uniq([...again, ...own].map(({ address }) => address));
    return { own, addresses, retried: again.length > 0 };
  });
  const onePodEach = providers.flatMap(({ own, addresses }) => own.filter(({ address }) => address === addresses[0]));
  const pods = clamp(Math.floor(room / onePodEach.length), 1, PODS_PER_PROVIDER);
  const chosen: Target[] = [];
  for (const { own, addresses } of providers.sort((a, b) => Number(b.retried) - Number(a.retried))) {
    const few = own.filter(({ address }) => addresses.slice(0, pods).includes(address));
    if (chosen.length + few.length <= room) chosen.push(...few);
  }
  return chosen;
}

function doubtAbout({ supply }: Consumer, { internalTrafficPolicy }: Service["spec"]): Circumstances["doubt"] {
  if (supply === "unread") return "unread";
  return internalTrafficPolicy === "Local" ? "local" : undefined;
}

/** What a test would try from one consumer, or why it can try nothing. */
export function planTraffic(flow: Flow, consumer: Consumer): TrafficPlan | { refusal: Text } {
  const { cluster } = consumer;
  const { spec } = calledService(flow, consumer) ?? {};
  const name = dnsName(flow);
  if (!spec || consumer.service === null || !isHostname(name))
    return { refusal: msg("{cluster} has no Service, so there is nothing to call yet.", { cluster }) };
  if (spec.type === "ExternalName")
    return { refusal: msg("An ExternalName Service leads out of the fleet, where Fairlead makes no call.") };

  const isHeadless = spec.clusterIP === "None";
  const clusterIP = isHeadless ? undefined : (consumer.service?.spec.clusterIP ?? BY_NAME);
  if (clusterIP && clusterIP !== BY_NAME && !mayConnect(clusterIP))
    return { refusal: msg("Fairlead makes no call to {address}, which is the cluster IP.", { address: clusterIP }) };
  const family = (spec.ipFamilies[0] ?? (clusterIP?.includes(":") ? "IPv6" : "IPv4")) === "IPv6" ? "IPv6" : "IPv4";
  const isOfFamily = ({ address }: { address: string }) => address.includes(":") === (family === "IPv6");
  const tcpPorts = spec.ports.filter(({ protocol, port }) => protocol === "TCP" && isPort(port));
  const tries = clamp(Math.floor(MOST_CONNECTIONS / 2 / tcpPorts.length), 1, CLUSTER_IP_TRIES);
  const fronts = clusterIP
    ? tcpPorts.flatMap(({ port }) =>
        Array.from({ length: tries }, () => ({ address: clusterIP, port, servicePort: port })),
      )
    : [];
  if (fronts.length > MOST_CONNECTIONS)
    return { refusal: msg("The Service has more TCP ports than one test can report on.") };

  const endpoints = endpointsFor(flow, consumer);
  const claimOf = localClaims(flow.facts, cluster);
  const reachable = endpoints.filter(
    (target) =>
      isOfFamily(target) &&
      mayConnect(target.address) &&
      isPort(target.port) &&
      // A call to such an address stays in the consumer, and would be answered by another Pod.
      (target.provider === cluster || !claimOf(target.address)),
  );
  const failedBefore = standingTests(flow).get(cluster)?.test.connections.filter(hasFailed);
  const chosen = sample(reachable, new Set(failedBefore?.map(targetKey)), MOST_CONNECTIONS - fronts.length);
  const tried = sortedUnique(chosen.map(({ provider }) => provider));
  const mayHaveEndpoints = [
    ...endpoints.map(({ provider }) => provider),
    ...flow.providers.filter(({ ready }) => ready !== 0).map((provider) => provider.cluster),
  ];
  const published = consumer.routes().map(({ origin, endpoint: { address } }) => ({ origin, address }));
  return {
    consumer: cluster,
    dnsName: name,
    family,
    expected: isHeadless
      ? [...groupBy(published.filter(isOfFamily), ({ origin }) => origin).values()].map((group) =>
          group.map(({ address }) => address),
        )
      : clusterIP && clusterIP !== BY_NAME
        ? [[clusterIP]]
        : [],
    attempts: [...fronts, ...chosen],
    circumstances: {
      untried: sortedUnique(mayHaveEndpoints).filter((provider) => !tried.includes(provider)),
      down: tried.filter((provider) => downSince(flow, provider) !== undefined),
      starved: isStarved(consumer),
      doubt: doubtAbout(consumer, spec),
      policies: policiesTellingApart(flow, cluster, tried),
      protocols: sortedUnique([
        ...spec.ports.map(({ protocol }) => protocol).filter((protocol) => protocol !== "TCP"),
        ...spec.ipFamilies.slice(1),
      ]),
    },
  };
}
