import { STATUS_CODES } from "node:http";
import { msg, type Text } from "@/core/language/text";
import { ExpectedError, messageOf, rethrowIfBug } from "../expected-error";
import { proxyFromEnvironment } from "./environment-proxy";
import type { KubeContext } from "./kubeconfig";

const SCHEMES = /^(https?|socks(4a?|5h?)?):$/;

export const isCertificateError = (error: unknown) =>
  /CERT|UNABLE_TO_VERIFY/.test((error as NodeJS.ErrnoException).code ?? "");

/**
 * An HTTP or SOCKS proxy on the way to a server, and what can go wrong with it. Its problems carry no `status`, so that
 * nothing takes its 403 or 404 for the apiserver's.
 */
export class NetworkProxy {
  readonly isSocks: boolean;
  readonly headers: Record<string, string>;
  /** Its URL without the password. */
  private readonly name: string;

  private constructor(
    readonly url: URL,
    private readonly server: string,
    private readonly fromKubeconfig: boolean,
  ) {
    this.isSocks = url.protocol.startsWith("socks");
    this.name = `${url.protocol}//${url.host}`;
    const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64");
    this.headers = url.username || url.password ? { "Proxy-Authorization": `Basic ${login}` } : {};
  }

  /** `proxy-url` applies to any server, even one on loopback or in `NO_PROXY`. */
  static of(cluster: KubeContext["cluster"]): NetworkProxy | undefined {
    const server = new URL(cluster.server);
    const address = cluster["proxy-url"] || proxyFromEnvironment(server);
    if (!address) return undefined;
    try {
      const url = new URL(address);
      if (SCHEMES.test(url.protocol) && url.host)
        return new NetworkProxy(url, server.origin, Boolean(cluster["proxy-url"]));
    } catch {
      // The error is dropped, because it quotes the URL, which may hold a password.
    }
    throw new ExpectedError(msg("The proxy for {server} does not have a valid URL.", { server: server.origin }), {
      nextStep: msg("Correct proxy-url in the kubeconfig, or HTTPS_PROXY."),
    });
  }

  refused(status: number): ExpectedError {
    const { name: proxy, server } = this;
    const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
    if (status === 407)
      return this.problem(
        msg("The proxy {proxy} wants a valid user name and password ({answer}).", { proxy, answer }),
        msg("Put them in the proxy's URL, as in http://USER:PASSWORD@HOST:PORT."),
      );
    return this.problem(
      status >= 500
        ? msg("The proxy {proxy} could not reach {server} ({answer}).", { proxy, server, answer })
        : msg("The proxy {proxy} refused to connect to {server} ({answer}).", { proxy, server, answer }),
    );
  }

  failed(cause: unknown): ExpectedError {
    rethrowIfBug(cause);
    const { name: proxy, server } = this;
    const reason = messageOf(cause).split(";")[0] || (cause as NodeJS.ErrnoException).code;
    if (isCertificateError(cause))
      return new ExpectedError(
        msg("The certificate of the proxy {proxy} is not trusted: {reason}.", { proxy, reason }),
        {
          cause,
          why: "untrusted",
          nextStep: msg("Give the proxy's CA in NODE_EXTRA_CA_CERTS."),
        },
      );
    const message = msg("No connection to {server} through the proxy {proxy}: {reason}.", { server, proxy, reason });
    return this.problem(message, undefined, cause);
  }

  private problem(message: Text, nextStep?: Text, cause?: unknown): ExpectedError {
    const check = this.fromKubeconfig
      ? msg("Check the proxy, or correct proxy-url in the kubeconfig.")
      : msg("Check the proxy, or add {host} to NO_PROXY.", { host: new URL(this.server).hostname });
    return new ExpectedError(message, { cause, why: "unreachable", nextStep: nextStep ?? check });
  }
}
