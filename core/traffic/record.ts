import { z } from "zod";
import { ANNOTATION } from "../objects/keys";
import type { ObjectOf } from "../objects/kinds";

// A test's result is stored on the control plane, so its fields may only be added to.

const names = z.array(z.string());
const ms = z.number().optional();

const lookup = z.object({
  dnsName: z.string(),
  outcome: z.enum(["resolved", "not-found", "no-server", "wrong-address"]),
  addresses: names,
  /** Some of the addresses that the answer should have had, and lacked. */
  lacking: names,
  ms,
});

export const CONNECTION_OUTCOMES = ["answered", "refused", "timeout", "no-route", "denied"] as const;

const connection = z.object({
  /** The cluster of an endpoint. A connection to the cluster IP has none. */
  provider: z.string().optional(),
  address: z.string(),
  port: z.number(),
  /** The port of the Service that it stands for. */
  servicePort: z.number(),
  outcome: z.enum(CONNECTION_OUTCOMES),
  ms,
});

const obstacle = z.object({
  why: z.enum(["image", "quota", "admission", "node", "pod", "deleted", "time", "work", "access"]),
  /** What the cluster said. */
  detail: z.string(),
});

/** How things stood when the test began, as far as that changes what its result means. */
const circumstances = z.object({
  /** Providers that may have endpoints, of which none could be tried. */
  untried: names,
  /** Providers that were not ready, or whose apiserver did not answer. */
  down: names,
  /** The consumer had no endpoints, or had dead ones, so its cluster IP was bound to fail. */
  starved: z.boolean(),
  /** What else than kube-proxy could fail the cluster IP: slices that were not read, or `internalTrafficPolicy: Local`. */
  doubt: z.enum(["unread", "local"]).optional(),
  /** NetworkPolicies that treat the test's Pod differently from other clients, as `cluster/name`. */
  policies: names,
  /** The protocols of the Service that were left out. */
  protocols: names,
});

const trafficTest = circumstances.extend({
  version: z.literal(1),
  consumer: z.string(),
  by: z.string(),
  /** Why nothing could be tested. */
  obstacle: obstacle.optional(),
  lookup: lookup.optional(),
  connections: z.array(connection),
  /** A mesh's proxy that was added to the Pod. It accepts connections itself, so an answer proves nothing. */
  sidecar: z.string().optional(),
});

export type Lookup = z.output<typeof lookup>;
export type Connection = z.output<typeof connection>;
export type Obstacle = z.output<typeof obstacle>;
export type Circumstances = z.output<typeof circumstances>;
export type TrafficTest = z.output<typeof trafficTest>;
/** What the Pod found, or why it found nothing. */
export type Observed = Pick<TrafficTest, "obstacle" | "lookup" | "connections" | "sidecar">;

/** Undefined for a result that was edited, or that a later Fairlead wrote. */
export function testIn({ metadata }: ObjectOf<"TrafficEvent">): TrafficTest | undefined {
  try {
    return trafficTest.parse(JSON.parse(metadata.annotations[ANNOTATION.trafficTest] ?? ""));
  } catch {
    return undefined;
  }
}
