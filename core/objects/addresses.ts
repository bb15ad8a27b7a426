import ipaddr from "ipaddr.js";

export function rangeHolds(range: string, address: string): boolean {
  if (!ipaddr.isValidCIDR(range) || !ipaddr.isValid(address)) return false;
  const [base, bits] = ipaddr.parseCIDR(range);
  const parsed = ipaddr.parse(address);
  return parsed.kind() === base.kind() && parsed.match(base, bits);
}

const baseOf = (range: string) => range.slice(0, range.indexOf("/"));
const bitsOf = (range: string) => Number(range.slice(range.indexOf("/") + 1));

export const rangeCovers = (outer: string, inner: string) =>
  bitsOf(outer) <= bitsOf(inner) && rangeHolds(outer, baseOf(inner));

export const rangesOverlap = (a: string, b: string) => rangeCovers(a, b) || rangeCovers(b, a);
