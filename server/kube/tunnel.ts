import type { Agent, AgentOptions, ClientRequest } from "node:http";
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";
import { SocksProxyAgent } from "socks-proxy-agent";
import { bareHost } from "@/core/objects/addresses";
import { isExpected } from "../expected-error";
import { isCertificateError, type NetworkProxy } from "./network-proxy";

/** A request that gives up cannot close a tunnel that is still being opened, so the opening has its own limit. */
const OPEN_TIMEOUT_MS = 30_000;

type Destination = Parameters<HttpsProxyAgent<string>["connect"]>[1];
type Trust = Pick<ConnectionOptions, "ca" | "allowPartialTrustChain" | "rejectUnauthorized">;

/** Sends one CONNECT. The library would pass a refusal on as if the server had sent it. */
async function openTunnel(proxy: NetworkProxy, request: ClientRequest, destination: Destination, trust: Trust) {
  const opening = new AbortController();
  const deadline = setTimeout(() => opening.abort(), OPEN_TIMEOUT_MS).unref();
  const dialler = new HttpsProxyAgent(proxy.url, { ...trust, keepAlive: true, signal: opening.signal });
  let status = 0;
  dialler.once("proxyConnect", ({ statusCode }) => {
    status = statusCode;
  });
  const socket = await dialler.connect(request, destination).finally(() => clearTimeout(deadline));
  if (status === 200) return socket.setNoDelay();
  socket.destroy();
  throw proxy.refused(status);
}

function httpAgent(proxy: NetworkProxy, options: AgentOptions) {
  const agent = new HttpsProxyAgent(proxy.url, options);
  agent.connect = (request, destination) => {
    // kubectl checks an https:// proxy as it checks the cluster. A CA that this machine trusts will do as well.
    const { ca, allowPartialTrustChain, rejectUnauthorized = true } = destination as Trust;
    return openTunnel(proxy, request, destination, { ca, allowPartialTrustChain, rejectUnauthorized }).catch(
      (error) => {
        if (!ca || !isCertificateError(error)) throw error;
        return openTunnel(proxy, request, destination, {});
      },
    );
  };
  return agent;
}

function socksAgent({ url }: NetworkProxy, options: AgentOptions) {
  // For kubectl, socks5 means what others call socks5h: the proxy resolves the server's name.
  const agent = new SocksProxyAgent(url.href.replace(/^socks5:/, "socks5h:"), options);
  agent.proxy.host = bareHost(url);
  return agent;
}

/** An agent whose connections go through a proxy, to a server whose certificate must name `host`. */
export function tunnellingAgent(proxy: NetworkProxy, host: string, options: AgentOptions): Agent {
  const agent = proxy.isSocks ? socksAgent(proxy, options) : httpAgent(proxy, options);
  const connect = agent.connect.bind(agent);
  // Node would check the certificate of a server that is given by its IP address against the name `localhost`.
  const check = (_: string, certificate: PeerCertificate) => checkServerIdentity(host, certificate);
  agent.connect = (request, destination) =>
    connect(request, { ...destination, checkServerIdentity: check } as Destination).catch((error) => {
      throw isExpected(error) ? error : proxy.failed(error);
    });
  return agent;
}
