import ipaddr from "ipaddr.js";

/** No backend has such an address, and a cloud's metadata service has a link-local one. */
const NO_HOST = ["unspecified", "broadcast", "multicast", "linkLocal"];

/** The canonical form of an IP address. Octal, short and zoned forms are refused, as programs disagree on them. */
export function parseIp(text: string): string | undefined {
  const valid = text.includes(":")
    ? /^[\da-f:.]+$/i.test(text) && ipaddr.IPv6.isValid(text)
    : ipaddr.IPv4.isValidFourPartDecimal(text);
  return valid ? ipaddr.process(text).toString() : undefined;
}

/** The same, for an address that one host can have. */
export function parseHost(text: string): string | undefined {
  const ip = parseIp(text);
  return ip && !NO_HOST.includes(ipaddr.parse(ip).range()) ? ip : undefined;
}

/** A last label of digits alone would be read as an address. */
export const isHostname = (text: string) =>
  text.length <= 253 &&
  text.split(".").every((label) => /^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/.test(label)) &&
  !/(^|\.)\d+$/.test(text);

export const isPort = (port: number) => Number.isInteger(port) && port >= 1 && port <= 65_535;

export const hostPort = ({ host, port }: { host: string; port: number }) =>
  `${host.includes(":") ? `[${host}]` : host}:${port}`;
