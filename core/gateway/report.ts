import { sortBy } from "es-toolkit";
import { parseTopic } from "../fleet/topics";
import { failureKey } from "../flow/engine-status";
import type { Holders } from "./allocate";
import { hostPort } from "./hosts";
import type { GatewayReport, Refusal } from "./status";
import type { IsUp, Listener, ServicePlan } from "./types";

const SHOWN_ADDRESSES = 5;
const MAX_MESSAGE_LENGTH = 400;
/** A ConfigMap holds 1 MiB. */
const MAX_BYTES = 1_000_000;

/** What became of a port: it is open if `isUp` is there. */
export interface PortState {
  isUp?: IsUp;
  refusal?: Refusal;
}

export const failed = (message: string): Refusal => ({
  reason: "failed",
  message: message.slice(0, MAX_MESSAGE_LENGTH),
});

const describe = ({ port, name, clusters }: Listener, isUp: IsUp) => ({
  port,
  name,
  clusters: clusters.map(({ cluster, kind, endpoints, targets }) => ({
    cluster,
    kind,
    endpoints,
    up: targets.filter((target) => isUp(cluster, target)).length,
    total: targets.length,
    addresses: targets.slice(0, SHOWN_ADDRESSES).map(hostPort),
  })),
});

export function gatewayReport(
  plan: Omit<ServicePlan, "mcs">,
  address: string,
  holders: Holders,
  states: ReadonlyMap<number, PortState>,
): GatewayReport {
  const report: GatewayReport = { address, listeners: [], refusals: [...plan.refusals] };
  for (const listener of plan.listeners) {
    const { port } = listener;
    const { isUp, refusal } = states.get(port) ?? {};
    const by = holders.get(port);
    if (isUp && by !== plan.service) {
      report.refusals.push({ reason: "port-taken", port, by });
      continue;
    }
    if (isUp) report.listeners.push(describe(listener, isUp));
    if (refusal) report.refusals.push(refusal);
  }
  return report;
}

const withoutAddresses = (report: GatewayReport): GatewayReport => ({
  ...report,
  listeners: report.listeners.map((listener) => ({
    ...listener,
    clusters: listener.clusters.map((cluster) => ({ ...cluster, addresses: [] })),
  })),
});

/** The ConfigMap's data. Where it would be too large the addresses go first, and then the largest reports. */
export function publishable(reports: ReadonlyMap<string, GatewayReport>): Record<string, string> {
  const encoder = new TextEncoder();
  const fit = (shorten: (report: GatewayReport) => GatewayReport) => {
    let room = MAX_BYTES;
    return sortBy(
      [...reports].map(
        ([service, report]) => [failureKey(parseTopic(service)), JSON.stringify(shorten(report))] as const,
      ),
      [([key]) => key],
    )
      .sort(([, a], [, b]) => a.length - b.length)
      .filter(([key, json]) => {
        room -= key.length + encoder.encode(json).length;
        return room >= 0;
      });
  };
  const whole = fit((report) => report);
  return Object.fromEntries(whole.length === reports.size ? whole : fit(withoutAddresses));
}
