import type { Diagnosis } from "../diagnosis/diagnose";
import { msg, type Text } from "../language/text";
import { memo } from "../util/memo";
import { endpointOwners } from "./endpoint-owners";
import { frontsOf } from "./front-addresses";
import { type Match, packed, RANK } from "./match";
import type { Term } from "./query";
import { canonical, sliceEntries } from "./slices";

const MAX_DESCRIBED = 2;

const hostsOf = memo((diagnosis: Diagnosis) =>
  packed([
    ...frontsOf(diagnosis).map(({ host }) => host),
    ...sliceEntries(diagnosis).flatMap(({ addresses }) => addresses.map(canonical)),
  ]),
);

/** Describes the first few of the things that match in part, and counts the rest. */
export const describeFew = (all: string[], describe: (one: string) => Text[]): Text[] => [
  ...all.slice(0, MAX_DESCRIBED).flatMap(describe),
  ...(all.length > MAX_DESCRIBED ? [msg("and {count} more", { count: all.length - MAX_DESCRIBED })] : []),
];

const frontsAt = (diagnosis: Diagnosis, host: string) => frontsOf(diagnosis).filter((front) => front.host === host);

const ownersOf = (diagnosis: Diagnosis, host: string) => [
  ...frontsAt(diagnosis, host).map(({ owner }) => owner),
  ...endpointOwners(diagnosis, host),
];

/** Matches an endpoint's address, a cluster IP, or the address or host name of a load balancer. */
export function byAddress(
  diagnosis: Diagnosis,
  { host, port, isAddress, labels, addressStart }: Term,
): Match | undefined {
  if (host && (isAddress || labels.length > 1 || port) && hostsOf(diagnosis).includes(` ${host} `)) {
    const fronts = port ? frontsAt(diagnosis, host) : [];
    const onOtherPorts = fronts.length > 0 && fronts.every(({ ports }) => ports?.every((each) => each !== port));
    return { rank: onOtherPorts ? RANK.partial : RANK.exact, reasons: () => ownersOf(diagnosis, host) };
  }
  if (!addressStart || !hostsOf(diagnosis).includes(` ${addressStart}`)) return undefined;
  const longer = () =>
    hostsOf(diagnosis)
      .split(" ")
      .filter((each) => each.startsWith(addressStart));
  return { rank: RANK.partial, reasons: () => describeFew(longer(), (each) => ownersOf(diagnosis, each)) };
}
