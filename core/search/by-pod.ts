import { uniq } from "es-toolkit";
import type { Diagnosis } from "../diagnosis/diagnose";
import { msg, type Text } from "../language/text";
import type { EndpointSlice } from "../objects/kubernetes";
import { memo } from "../util/memo";
import { describeFew } from "./by-address";
import { endpointOwners } from "./endpoint-owners";
import { type Match, packed, RANK } from "./match";
import type { Term } from "./query";
import { canonical, sliceEntries } from "./slices";

/** Fewer letters would be found in the random part of some Pod's name in every service. */
const MIN_PART = 4;

type Entry = EndpointSlice["endpoints"][number];

const podOf = ({ targetRef }: Entry) => (targetRef?.kind === "Pod" && targetRef.name) || undefined;

const podsOf = memo((diagnosis: Diagnosis) => packed(sliceEntries(diagnosis).flatMap((entry) => podOf(entry) ?? [])));

const addressesOf = (entries: Entry[]) =>
  uniq(entries.flatMap(({ addresses }) => addresses.slice(0, 1).map(canonical)));

function describePod(diagnosis: Diagnosis, pod: string): Text[] {
  const current = diagnosis.flow.providers.flatMap(({ endpoints }) => endpoints.filter((each) => each.pod === pod));
  return addressesOf(sliceEntries(diagnosis).filter((entry) => podOf(entry) === pod)).flatMap((address) => [
    ...(current.some((each) => canonical(each.address) === address)
      ? []
      : [msg("A slice gives {pod} the address {address}", { pod, address })]),
    ...endpointOwners(diagnosis, address),
  ]);
}

/** Matches the name of a Pod that a slice lists, or the beginning of any part of that name. */
export function byPod(diagnosis: Diagnosis, { named }: Term): Match | undefined {
  if (!named || (named.kind && named.kind !== "Pod")) return undefined;
  const { name, namespace } = named;
  if (namespace && namespace !== diagnosis.flow.declaration.exported.namespace) return undefined;
  const pods = podsOf(diagnosis);
  if (!pods.includes(name)) return undefined;
  if (pods.includes(` ${name} `)) return { rank: RANK.exact, reasons: () => describePod(diagnosis, name) };
  const begins = (text: string) => text.includes(` ${name}`) || text.includes(`-${name}`);
  if ((name.length < MIN_PART && !named.kind) || !begins(pods)) return undefined;
  const similar = () => pods.split(" ").filter((pod) => begins(` ${pod}`));
  return { rank: RANK.partialTrait, reasons: () => describeFew(similar(), (pod) => describePod(diagnosis, pod)) };
}

/** Matches the label that DNS puts before a headless Service's name: the Pod's host name, or else its address in dashes. */
export function byHostname(diagnosis: Diagnosis, label: string): Match {
  const addresses = addressesOf(
    sliceEntries(diagnosis).filter(
      (entry) =>
        (entry.hostname ?? podOf(entry)) === label ||
        entry.addresses.some((address) => address.replace(/[.:]/g, "-") === label),
    ),
  );
  return addresses.length > 0
    ? { rank: RANK.exact, reasons: () => addresses.flatMap((address) => endpointOwners(diagnosis, address)) }
    : { rank: RANK.partial, reasons: () => [msg("No endpoint that was read has the host name {label}", { label })] };
}
