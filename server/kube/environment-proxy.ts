import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import ipaddr from "ipaddr.js";
import { bareHost, rangeHolds } from "@/core/objects/addresses";

const HOST_AND_PORT = /^(?:\[(.+)\]|([^:]+)):(\d*)$/;

/** One spelling for each address, in which an IPv4 address mapped into IPv6 is that IPv4 address. */
const canonical = (host: string) => (isIP(host) && ipaddr.isValid(host) ? ipaddr.process(host).toString() : host);

const isLoopback = (host: string) => host === "localhost" || host === "::1" || rangeHolds("127.0.0.0/8", host);

function isInDomain(host: string, pattern: string): boolean {
  const [, subdomainsOnly, written = ""] = /^(\*?\.)?(.*)$/s.exec(pattern) ?? [];
  const domain = /\P{ASCII}/u.test(written) ? domainToASCII(written) : written;
  return host.endsWith(`.${domain}`) || (!subdomainsOnly && host === domain);
}

/** Whether one entry of `NO_PROXY` covers a server. A name is never resolved, so it matches no address or range. */
function exempts(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  if (entry.includes("/"))
    return isIP(host) !== 0 && rangeHolds(entry, entry.startsWith("::ffff:") ? `::ffff:${host}` : host);
  const [, bracketed, plain, onlyPort] = HOST_AND_PORT.exec(entry) ?? [];
  if (onlyPort && onlyPort !== port) return false;
  const pattern = bracketed ?? plain ?? entry;
  return isIP(host) ? canonical(pattern) === host : isInDomain(host, pattern);
}

/**
 * The proxy that kubectl would take from the environment. The npm libraries for this follow curl or npm instead, which
 * differ from Go on subdomains, ranges, loopback, `ALL_PROXY` and which spelling of a variable wins.
 */
export function proxyFromEnvironment(server: URL, env: NodeJS.Dict<string> = process.env): string | undefined {
  const variable = (name: string) => env[name] || env[name.toLowerCase()];
  const secure = server.protocol === "https:";
  const proxy = variable(secure ? "HTTPS_PROXY" : "HTTP_PROXY");
  const [host, port] = [canonical(bareHost(server)), server.port || (secure ? "443" : "80")];
  const entries = (variable("NO_PROXY") ?? "").split(",").map((entry) => entry.trim().toLowerCase());
  if (!proxy || isLoopback(host) || entries.some((entry) => entry && exempts(entry, host, port))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
