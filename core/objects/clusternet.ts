import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import type { ServiceImport } from "./karmada";
import { DERIVED_PREFIX } from "./keys";
import type { ServiceName } from "./meta";

export const CLUSTERNET = {
  nameLabel: "services.clusternet.io/multi-cluster-service-name",
  namespaceLabel: "services.clusternet.io/multi-cluster-service-namespace",
  /** Its agent puts this on each export that it collects. */
  finalizer: "apps.clusternet.io/finalizer",
} as const;

/** A Clusternet import names its export by labels, and may have another name and namespace itself. */
export function exportNamedBy({ metadata: { labels } }: ServiceImport): ServiceName | undefined {
  const [name, namespace] = [labels[CLUSTERNET.nameLabel], labels[CLUSTERNET.namespaceLabel]];
  return name && namespace ? { namespace, name } : undefined;
}

/** It ends in the first ten base32hex digits, 50 bits, of the name's SHA-256. */
export function clusternetDerivedName({ namespace, name }: ServiceName): string {
  const bits = BigInt(`0x${bytesToHex(sha256(name))}`) >> 206n;
  return `${DERIVED_PREFIX}${namespace}-${bits.toString(32).padStart(10, "0")}`;
}
