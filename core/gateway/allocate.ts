import { sortBy } from "es-toolkit";
import { parseReport } from "./status";
import type { ServicePlan } from "./types";

/** The `namespace/name` that has each port. */
export type Holders = ReadonlyMap<number, string>;

/** A port stays with its holder for as long as that asks for it. A free one goes to the oldest service that does. */
export function allocatePorts(plans: readonly ServicePlan[], previous: Holders): Holders {
  const claims = sortBy(plans, [({ mcs, service }) => `${mcs.metadata.creationTimestamp} ${service}`]).flatMap(
    ({ listeners }) => listeners,
  );
  const holders = new Map<number, string>();
  for (const { port, service } of claims) {
    if (!holders.has(port) || previous.get(port) === service) holders.set(port, service);
  }
  return holders;
}

/** The listeners of a plan that got their port. */
export const heldBy = ({ listeners }: Pick<ServicePlan, "listeners">, holders: Holders) =>
  listeners.filter(({ port, service }) => holders.get(port) === service);

/** Which service had each port under the previous gateway, read from its ConfigMap. */
export const publishedHolders = (data: Record<string, string>): Holders =>
  new Map(
    Object.entries(data).flatMap(([key, json]) =>
      (parseReport(json)?.listeners ?? []).map(({ port }) => [port, key.replace("_", "/")] as const),
    ),
  );
