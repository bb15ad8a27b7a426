import ipaddr from "ipaddr.js";

// The library's own `parse` tries IPv6 first and throws, which is slow enough to show in a burst of changes.
const familyOf = (text: string) => (text.includes(":") ? ipaddr.IPv6 : ipaddr.IPv4);

function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/** Parses the ranges once, and returns a lookup of the one that holds an address. */
export function rangeFinder(ranges: readonly string[]): (address: string) => string | undefined {
  const parsed = ranges.map((range) => ({ range, cidr: attempt(() => familyOf(range).parseCIDR(range)) }));
  return (address) => {
    const host: ipaddr.IPv4 | ipaddr.IPv6 | undefined =
      parsed.length > 0 ? attempt(() => familyOf(address).parse(address)) : undefined;
    return host && parsed.find(({ cidr }) => cidr?.[0].kind() === host.kind() && host.match(cidr))?.range;
  };
}

export const rangeHolds = (range: string, address: string) => rangeFinder([range])(address) !== undefined;

const baseOf = (range: string) => range.slice(0, range.indexOf("/"));
const bitsOf = (range: string) => Number(range.slice(range.indexOf("/") + 1));

export const rangeCovers = (outer: string, inner: string) =>
  bitsOf(outer) <= bitsOf(inner) && rangeHolds(outer, baseOf(inner));

export const rangesOverlap = (a: string, b: string) => rangeCovers(a, b) || rangeCovers(b, a);

/** A range of one list that overlaps a range of the other. Of two that overlap, one holds the other's first address. */
export function findOverlap(left: readonly string[], right: readonly string[]): [string, string] | undefined {
  const [inLeft, inRight] = [rangeFinder(left), rangeFinder(right)];
  const ofLeft = left.find((range) => inRight(baseOf(range)));
  if (ofLeft) return [ofLeft, inRight(baseOf(ofLeft)) ?? ""];
  const ofRight = right.find((range) => inLeft(baseOf(range)));
  return ofRight ? [inLeft(baseOf(ofRight)) ?? "", ofRight] : undefined;
}

/** The host of a URL, without the brackets of an IPv6 address. */
export const bareHost = ({ hostname }: { hostname: string }) => hostname.replace(/^\[|\]$/g, "");
