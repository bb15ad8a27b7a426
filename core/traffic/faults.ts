import type { TrafficResult } from "../api/types";
import { groupBy } from "../util/collections";
import type { Connection, TrafficTest } from "./record";

/**
 * - `dns`: the name does not lead to the Service.
 * - `cut-off`: nothing at all comes back from a provider.
 * - `patchy`: some connections to a provider get nothing back, and others do.
 * - `refused`: a provider's Pods are reached, and do not listen.
 * - `kube-proxy`: the Pods answer, and the cluster IP never does.
 * - `cluster-ip`: the cluster IP fails, and the Pods that were tried do not show why.
 * - `starved`: the name or the cluster IP fails in a consumer whose endpoints were already known to be wrong.
 */
export type FaultKind = "dns" | "cut-off" | "patchy" | "refused" | "kube-proxy" | "cluster-ip" | "starved";

export interface Fault {
  kind: FaultKind;
  provider?: string;
  failed: Connection[];
}

export const hasFailed = ({ outcome }: Connection) => outcome !== "answered";

function providerFaults(provider: string, tried: Connection[]): Fault[] {
  const failed = tried.filter(hasFailed);
  const refused = failed.filter(({ outcome }) => outcome === "refused");
  const lost = failed.filter(({ outcome }) => outcome !== "refused");
  const faults: Fault[] = [
    { kind: lost.length === tried.length ? "cut-off" : "patchy", provider, failed: lost },
    { kind: "refused", provider, failed: refused },
  ];
  return faults.filter((fault) => fault.failed.length > 0);
}

/** The cluster IP is at fault only on a port where no endpoint failed, as it may have led to that endpoint. */
function clusterIpFault({ connections, starved, untried }: TrafficTest, tried: [Connection, ...Connection[]]): Fault[] {
  const [{ servicePort }] = tried;
  const direct = connections.filter((each) => each.provider && each.servicePort === servicePort);
  const failed = tried.filter(hasFailed);
  if (failed.length === 0 || direct.some(hasFailed)) return [];
  if (starved || direct.length + untried.length === 0) return [{ kind: "starved", failed }];
  const isCertain = failed.length === tried.length && direct.length > 0;
  return [{ kind: isCertain ? "kube-proxy" : "cluster-ip", failed }];
}

/** What went wrong in a test, in the order that a call would meet it. */
export function faultsOf(test: TrafficTest): Fault[] {
  const { lookup, connections, starved } = test;
  const byProvider = groupBy(connections, ({ provider }) => provider);
  const fronts = byProvider.get(undefined) ?? [];
  // The name of a headless Service has no record without an endpoint.
  const lacksRecords = starved && lookup?.outcome === "not-found" && fronts.length === 0;
  return [
    ...(lookup && lookup.outcome !== "resolved"
      ? [{ kind: lacksRecords ? "starved" : "dns", failed: [] } as Fault]
      : []),
    ...[...groupBy(fronts, ({ servicePort }) => servicePort).values()].flatMap((tried) => clusterIpFault(test, tried)),
    ...[...byProvider].flatMap(([provider, tried]) => (provider ? providerFaults(provider, tried) : [])),
  ];
}

/** A test passes only if it reached every provider that has endpoints, and nothing stood in for them. */
export function outcomeOf(test: TrafficTest): TrafficResult["outcome"] {
  if (test.obstacle || !test.lookup) return "not-tested";
  if (faultsOf(test).length > 0) return "failed";
  return test.sidecar || test.untried.length > 0 || test.connections.length === 0 ? "partial" : "passed";
}
