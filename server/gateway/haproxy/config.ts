import { hostPort, isPort, parseIp } from "@/core/gateway/hosts";
import { MAX_NODES } from "@/core/gateway/targets";
import type { Listener, Target } from "@/core/gateway/types";
import { nameHash } from "@/core/objects/works";

// Data from a cluster reaches HAProxy only through this file, as hashes, numbers and canonical addresses, so it cannot
// inject configuration.

export interface Server {
  name: string;
  address: string;
  weight: number;
}

export interface Section {
  listener: Listener;
  servers: Server[];
}

/** A failed connection counts as a failed check, so under load a dead server is marked down at once. */
export const CHECKS = "check inter 2s fastinter 500ms fall 2 rise 2 observe layer4 error-limit 1 on-error fail-check";

/**
 * Enough retries for one connection to fail twice on every Node of a dead cluster, which marks each down, and then
 * succeed.
 */
const RETRIES = 2 * MAX_NODES + 1;

export function addressOf({ host, port }: Target): string {
  if (parseIp(host) !== host || !isPort(port)) throw new Error(`${JSON.stringify([host, port])} is no address.`);
  return `${host.includes(":") ? "ipv6" : "ipv4"}@${hostPort({ host, port })}`;
}

export const proxyName = ({ port, service }: Listener) => `port-${port}-${nameHash(service)}`;

export const serverName = (cluster: string, { host, port }: Target) => `${nameHash(cluster)}_${host}_${port}`;

/** Without `noreuseport`, a port that another HAProxy listens on would be shared with it, with no error. */
export const configuration = (socket: string, bind: string, sections: Section[]) => `global
  stats socket unix@${socket} mode 600 level admin expose-fd listeners
  noreuseport
  fd-hard-limit 100000
  hard-stop-after 24h

defaults
  mode tcp
  balance roundrobin
  retries ${RETRIES}
  option redispatch 1
  option tcpka
  timeout connect 2s
  timeout client 1h
  timeout server 1h

${sections.flatMap((section) => linesOf(bind, section)).join("\n")}
`;

const linesOf = (bind: string, { listener, servers }: Section) => [
  `listen ${proxyName(listener)}`,
  `  bind ${addressOf({ host: bind, port: listener.port })}`,
  ...servers.map(({ name, address, weight }) => `  server ${name} ${address} weight ${weight} ${CHECKS}`),
];
