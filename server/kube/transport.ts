import http, { type ClientRequest, type OutgoingHttpHeaders } from "node:http";
import https, { type RequestOptions } from "node:https";
import { isIP } from "node:net";
import { createSecureContext } from "node:tls";
import { bareHost } from "@/core/objects/addresses";
import { memo } from "@/core/util/memo";
import type { Credentials } from "./credentials";
import type { KubeContext } from "./kubeconfig";
import { NetworkProxy } from "./network-proxy";
import { tunnellingAgent } from "./tunnel";

const KEEP_ALIVE = { keepAlive: true, keepAliveMsecs: 15_000, noDelay: true };

const moduleFor = ({ protocol }: URL) => (protocol === "https:" ? https : http);

/** Node would parse the certificates and the key again for each connection, and a burst after quiet opens dozens. */
const prepared = memo((tls: Credentials["tls"]) => {
  // As in Go, any certificate that is given as the CA ends a chain, whether or not it is a root.
  const options = { ...tls, allowPartialTrustChain: tls.ca !== undefined };
  return { ...options, secureContext: createSecureContext(options) };
});

/** The keep-alive connections to one server, made directly or through a proxy. */
export class Transport {
  readonly url: URL;
  readonly proxy?: NetworkProxy;
  /** The proxy again, if it is handed each request and not asked for a tunnel. Most allow tunnels only for TLS. */
  readonly forwarder?: NetworkProxy;
  private readonly agent: http.Agent;

  constructor(cluster: KubeContext["cluster"]) {
    this.url = new URL(cluster.server);
    this.proxy = NetworkProxy.of(cluster);
    if (this.url.protocol === "http:" && !this.proxy?.isSocks) this.forwarder = this.proxy;
    this.agent =
      this.proxy && !this.forwarder
        ? tunnellingAgent(this.proxy, cluster["tls-server-name"] || bareHost(this.url), KEEP_ALIVE)
        : new (moduleFor(this.forwarder?.url ?? this.url).Agent)(KEEP_ALIVE);
  }

  request(
    path: string,
    tls: Credentials["tls"],
    options: RequestOptions & { headers: OutgoingHttpHeaders },
  ): ClientRequest {
    const { url, agent, forwarder } = this;
    if (!forwarder) return moduleFor(url).request(url, { ...options, ...prepared(tls), path, agent });
    return moduleFor(forwarder.url).request(url, {
      ...options,
      agent,
      protocol: forwarder.url.protocol,
      hostname: bareHost(forwarder.url),
      port: forwarder.url.port,
      // Node would otherwise expect the name in the Host header on an https:// proxy's certificate.
      servername: isIP(bareHost(forwarder.url)) ? "" : forwarder.url.hostname,
      path: url.origin + path,
      headers: { ...options.headers, ...forwarder.headers, Host: url.host },
    });
  }

  close(): void {
    this.agent.destroy();
  }
}
