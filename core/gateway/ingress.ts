import { z } from "zod";
import type { MultiClusterService } from "../objects/karmada";
import { GATEWAY_NAME } from "../objects/keys";
import { list } from "../objects/meta";
import { parseIp } from "./hosts";

/** Who wrote a service's `status.loadBalancer.ingress`. */
export type Author = "nobody" | "us" | "other";

/** It has no `ports`, as Karmada's schema refuses an entry there that reports no error. */
export const ingressOf = (address: string) => [parseIp(address) ? { ip: address } : { hostname: address }];

export function publishes({ status }: MultiClusterService, address: string): boolean {
  const [only, ...more] = status.loadBalancer.ingress;
  return more.length === 0 && (only?.ip || only?.hostname) === address;
}

/** Undefined where the addresses alone do not tell. */
export function evidentAuthor(mcs: MultiClusterService, address: string): Author | undefined {
  if (mcs.status.loadBalancer.ingress.length === 0) return "nobody";
  return publishes(mcs, address) ? "us" : undefined;
}

const managers = z.object({ metadata: z.object({ managedFields: list(z.unknown()) }) });
const ourIngress = z.object({
  manager: z.literal(GATEWAY_NAME),
  fieldsV1: z.object({ "f:status": z.object({ "f:loadBalancer": z.object({ "f:ingress": z.object({}) }) }) }),
});

/** Reads managedFields, which still names us after the gateway's address has changed. */
export const recordedAuthor = (untrimmed: object): Author =>
  managers.parse(untrimmed).metadata.managedFields.some((entry) => ourIngress.safeParse(entry).success)
    ? "us"
    : "other";
