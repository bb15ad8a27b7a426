import { uniqBy } from "es-toolkit";
import { z } from "zod";
import { whyNotPermitted } from "../fleet/permitted";
import { parseTopic } from "../fleet/topics";
import { usableTargets } from "./backends";
import { hostPort, parseHost } from "./hosts";
import { formatRange, isInRange } from "./ports";
import { backendKind } from "./status";
import type { Backends, GatewaySettings, Listener } from "./types";

const count = z.int().min(0);

const backends = z.object({
  cluster: z.string(),
  kind: backendKind,
  endpoints: count,
  targets: z.array(z.object({ host: z.string(), port: z.int(), endpoints: count.optional() })),
});

const listener = z.object({
  service: z.string().regex(/^[a-z\d][-a-z\d]*\/[a-z\d][-a-z\d.]*$/, "expected NAMESPACE/NAME"),
  /** Of the MultiClusterService, so that a new one of the same name does not inherit the backends. */
  uid: z.string().optional(),
  port: z.int(),
  name: z.string().optional(),
  clusters: z.array(backends),
});

/** What a gateway last served. This checks only the shape: `allowedListeners` checks the addresses. */
export const rememberedState = z.object({
  /** When the control plane could last be read. */
  confirmedAt: z.iso.datetime({ offset: true }),
  /** Who held the Lease then. */
  holder: z.string().optional(),
  listeners: z.array(listener),
});

export type RememberedState = z.output<typeof rememberedState>;
export type RememberedListener = Listener & { uid?: string };

/** The part of what an earlier run served that this run's settings allow, with a line for each thing left out. */
export function allowedListeners(saved: RememberedListener[], settings: GatewaySettings, readable?: string[]) {
  const leftOut: string[] = [];
  const leave = ({ service, port }: Listener, why: string): [] => {
    leftOut.push(`${service}, port ${port}: ${why}`);
    return [];
  };

  function allowedBackends(of: Listener, { targets, ...rest }: Backends): Backends | [] {
    if (rest.kind === "pod" && !settings.podBackends)
      return leave(of, `The Pods of ${rest.cluster} need --pod-backends.`);
    const hosts = targets.filter(({ host }) => parseHost(host) === host);
    const usable = usableTargets(hosts, of.port, settings);
    for (const target of targets)
      if (!usable.includes(target)) leave(of, `${JSON.stringify(hostPort(target))} cannot be a backend.`);
    return { ...rest, targets: usable };
  }

  const ports = new Set<number>();
  const listeners = saved.flatMap((each): RememberedListener | [] => {
    const id = parseTopic(each.service);
    if (readable && !readable.includes(id.namespace)) return leave(each, "It is outside --namespace.");
    const forbidden = whyNotPermitted(id, settings.namespaces);
    if (forbidden) return leave(each, String(forbidden));
    if (!isInRange(each.port, settings.portRange))
      return leave(each, `It is outside --port-range ${formatRange(settings.portRange)}.`);
    if (ports.has(each.port)) return leave(each, "Another listener has the port.");
    ports.add(each.port);
    const clusters = uniqBy(each.clusters, ({ cluster }) => cluster);
    return { ...each, clusters: clusters.flatMap((found) => allowedBackends(each, found)) };
  });
  return { listeners, leftOut };
}
