import ipaddr from "ipaddr.js";
import { memo } from "../util/memo";

function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/**
 * An IPv4 address as a number, or NaN. Every endpoint is looked up for each consumer, for which the library is too
 * slow.
 */
function numberOf(address: string): number {
  let [value, part, dots] = [0, 0, 0];
  for (let index = 0; index < address.length; index++) {
    const digit = address.charCodeAt(index) - 48;
    if (digit >= 0 && digit <= 9) part = part * 10 + digit;
    else if (address[index] !== "." || part > 255) return Number.NaN;
    else {
      value = value * 256 + part;
      part = 0;
      dots++;
    }
  }
  return dots === 3 && part <= 255 ? value * 256 + part : Number.NaN;
}

/** Parses the ranges once, and returns a lookup of the one that holds an address. */
function rangeFinder(ranges: readonly string[]): (address: string) => string | undefined {
  const v4 = ranges
    .filter((range) => attempt(() => ipaddr.IPv4.parseCIDR(range)))
    .map((range) => {
      const size = 2 ** (32 - bitsOf(range));
      return { range, size, block: Math.floor(numberOf(baseOf(range)) / size) };
    });
  const v6 = ranges.flatMap((range) => {
    const cidr = range.includes(":") && attempt(() => ipaddr.IPv6.parseCIDR(range));
    return cidr ? { range, cidr } : [];
  });
  return (address) => {
    if (!address.includes(":")) {
      const host = numberOf(address);
      for (const { range, size, block } of v4) if (Math.floor(host / size) === block) return range;
      return undefined;
    }
    const host = v6.length > 0 ? attempt(() => ipaddr.IPv6.parse(address)) : undefined;
    return host && v6.find(({ cidr }) => host.match(cidr))?.range;
  };
}

export const finderOf = memo(rangeFinder);

export const rangeHolds = (range: string, address: string) => rangeFinder([range])(address) !== undefined;

const baseOf = (range: string) => range.slice(0, range.indexOf("/"));
const bitsOf = (range: string) => Number(range.slice(range.indexOf("/") + 1));

export const rangeCovers = (outer: string, inner: string) =>
  bitsOf(outer) <= bitsOf(inner) && rangeHolds(outer, baseOf(inner));

export const rangesOverlap = (a: string, b: string) => rangeCovers(a, b) || rangeCovers(b, a);

/** A range of one list that overlaps a range of the other. Of two that overlap, one holds the other's first address. */
export function findOverlap(left: readonly string[], right: readonly string[]): [string, string] | undefined {
  const [inLeft, inRight] = [finderOf(left), finderOf(right)];
  const ofLeft = left.find((range) => inRight(baseOf(range)));
  if (ofLeft) return [ofLeft, inRight(baseOf(ofLeft)) ?? ""];
  const ofRight = right.find((range) => inLeft(baseOf(range)));
  return ofRight ? [inLeft(baseOf(ofRight)) ?? "", ofRight] : undefined;
}

/** The host of a URL, without the brackets of an IPv6 address. */
export const bareHost = ({ hostname }: { hostname: string }) => hostname.replace(/^\[|\]$/g, "");
