import http from "node:http";
import https from "node:https";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { SocksProxyAgent } from "socks-proxy-agent";
import { msg } from "@/core/language/text";
import { bareHost, rangeHolds } from "@/core/objects/addresses";
import { Problem } from "../problem";
import type { KubeContext } from "./kubeconfig";

const OPTIONS = { keepAlive: true, keepAliveMsecs: 15_000, noDelay: true };

/** As in kubectl, `HTTPS_PROXY` never applies to loopback, and `NO_PROXY` may hold ranges. */
function proxyFromEnvironment(server: URL): string {
  const host = bareHost(server);
  const ranges = ["127.0.0.0/8", "::1/128", ...(process.env.no_proxy ?? process.env.NO_PROXY ?? "").split(/[\s,]+/)];
  return host === "localhost" || ranges.some((range) => rangeHolds(range, host)) ? "" : getProxyForUrl(server.href);
}

/**
 * Through a proxy, Node would check the certificate of a server that is given by its IP address against the name
 * `localhost`.
 */
function checkingHost<Agent extends HttpsProxyAgent<string> | SocksProxyAgent>(agent: Agent, host: string): Agent {
  const connect = agent.connect.bind(agent);
  agent.connect = (request, options) =>
    connect(request, {
      ...options,
      checkServerIdentity: (_: string, certificate: PeerCertificate) => checkServerIdentity(host, certificate),
    } as typeof options);
  return agent;
}

function proxyAgent(proxy: string, server: string) {
  try {
    return proxy.startsWith("socks") ? new SocksProxyAgent(proxy, OPTIONS) : new HttpsProxyAgent(proxy, OPTIONS);
  } catch (cause) {
    // The proxy's URL is not quoted, because it may hold a password.
    throw new Problem(msg("The proxy for {server} does not have a valid URL.", { server }), {
      cause,
      nextStep: msg("Correct proxy-url in the kubeconfig, or HTTPS_PROXY."),
    });
  }
}

export function keepAliveAgent({ cluster }: KubeContext): http.Agent {
  const server = new URL(cluster.server);
  const proxy = cluster["proxy-url"] || proxyFromEnvironment(server);
  if (proxy) return checkingHost(proxyAgent(proxy, server.origin), cluster["tls-server-name"] || bareHost(server));
  return server.protocol === "https:" ? new https.Agent(OPTIONS) : new http.Agent(OPTIONS);
}
