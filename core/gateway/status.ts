import { z } from "zod";
import { failureKey, writerStatus } from "../flow/engine-status";
import type { Flow } from "../flow/types";
import { GATEWAY_NAME } from "../objects/keys";

const port = z.number();

export const backendKind = z.enum(["node-port", "load-balancer", "pod"]);

const clusterBackends = z.object({
  cluster: z.string(),
  kind: backendKind,
  /** The cluster's ready endpoints, which are its weight. */
  endpoints: z.number(),
  /** HAProxy's servers for the cluster, and how many of them pass its health checks. */
  up: z.number(),
  total: z.number(),
  /** The first few, as `host:port`. */
  addresses: z.array(z.string()),
});

const refusal = z.discriminatedUnion("reason", [
  // `by` is the `namespace/name` of the service that has the port, and is absent when another program has it.
  z.object({ reason: z.literal("port-taken"), port, by: z.string().optional() }),
  z.object({ reason: z.literal("port-out-of-range"), port, range: z.string() }),
  z.object({ reason: z.literal("protocol"), port, protocol: z.string() }),
  z.object({ reason: z.literal("port-unknown"), port }),
  z.object({ reason: z.literal("no-backend"), cluster: z.string(), serviceType: z.string() }),
  z.object({ reason: z.literal("other-provider") }),
  z.object({ reason: z.literal("failed"), message: z.string() }),
]);

export const gatewayListener = z.object({ port, name: z.string().optional(), clusters: z.array(clusterBackends) });

const report = z.object({
  address: z.string(),
  listeners: z.array(gatewayListener),
  refusals: z.array(refusal),
});

/** What the gateway publishes about one service. */
export type GatewayReport = z.output<typeof report>;
export type Refusal = z.output<typeof refusal>;
export type BackendKind = z.output<typeof backendKind>;

export function parseReport(json: string | undefined): GatewayReport | undefined {
  try {
    return report.parse(JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}

/** A report outlives the gateway that wrote it. */
export function gatewayStatus(flow: Flow) {
  const status = writerStatus(flow, GATEWAY_NAME);
  return { ...status, report: parseReport(status.published?.data[failureKey(flow.id)]) };
}
