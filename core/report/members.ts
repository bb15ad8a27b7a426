import { affects, type Finding } from "../diagnosis/finding";
import { stands } from "../diagnosis/health";
import { readyBackends, selectedWorkloads } from "../flow/backends";
import { bindingOf } from "../flow/declaration";
import { carriedSlices } from "../flow/providers";
import { linksFrom, linksOf, worksIn } from "../flow/queries";
import type { Consumer, Flow, Link, Provider } from "../flow/types";
import { msg, type Text } from "../language/text";
import { count } from "../language/words";
import { ANNOTATION } from "../objects/keys";
import type { EndpointSlice } from "../objects/kubernetes";
import { hasReady, readyIn } from "../objects/slices";
import { targetsOf } from "../objects/works";
import { sortedUnique, sum, sumKnown, unique } from "../util/collections";
import { addressesToCall, gatewayView } from "./gateway";
import { hopsOf } from "./hops";
import { dnsName, networkOf } from "./network";
import type { ConsumerView, Deliverer, ProviderView, ServiceReport, State } from "./types";

function stateOf(findings: Finding[], unknown: boolean): State {
  const standing = findings.filter(stands);
  if (standing.some(({ severity }) => severity === "error")) return "failed";
  if (standing.length > 0) return "warning";
  if (unknown) return "unknown";
  return findings.some(({ converging }) => converging) ? "waiting" : "passed";
}

function deliverers(links: Link[]): Deliverer[] {
  const filled = links.flatMap(({ copies = [] }) => copies).filter(({ slice }) => hasReady(slice));
  const writers = [
    ...filled.map(({ writer }) => writer),
    ...links.flatMap(({ viaOurWork }) => (viaOurWork ? "fairlead" : [])),
  ];
  return [
    ...(writers.includes("karmada") ? ["Karmada" as const] : []),
    ...(writers.includes("fairlead") ? ["Fairlead" as const] : []),
  ];
}

export function providerView(flow: Flow, provider: Provider, findings: Finding[]): ProviderView {
  const { cluster, record, sources, endpoints, collected, verified } = provider;
  const workload = selectedWorkloads(flow).find(({ binding }) => targetsOf(binding).includes(cluster))?.workload;
  const own = findings.filter(
    (finding) => finding.cluster === cluster && finding.providers?.includes(cluster) && finding.rootCause,
  );
  const ready = readyBackends(flow, provider);
  return {
    cluster,
    verified,
    ready,
    state: stateOf(own, !verified),
    mode: record?.spec.syncMode,
    feedsOthers: linksFrom(flow, provider).length > 0,
    converging: findings.some(({ converging }) => converging),
    workload: workload && `${workload.kind} ${workload.metadata.name}`,
    total: sources ? Math.max(endpoints.length, ready ?? 0) : null,
    collected: collected
      ? unique(collected.flatMap(({ slice }) => readyIn(slice)).map(({ address }) => address)).length
      : null,
    deliveredBy: deliverers(linksFrom(flow, provider)),
  };
}

export function consumerState({ cluster, unreadable }: Consumer, findings: Finding[]): State {
  const felt = findings.filter(
    (finding) =>
      affects(finding, cluster) && (finding.cluster === cluster || finding.severity === "error" || finding.consumers),
  );
  return stateOf(felt, unreadable !== undefined);
}

export function consumerView(flow: Flow, consumer: Consumer, findings: Finding[]): ConsumerView {
  const { cluster, expected, usable, links, slices } = consumer;
  const remote = sumKnown(links.map(({ provider }) => provider.ready));
  const seen = sum(links.map(({ provider, missing }) => (provider.ready ?? 0) - missing.length));
  return {
    cluster,
    expected,
    usable,
    state: consumerState(consumer, findings),
    dnsName: dnsName(flow),
    stale: sum(links.map(({ stale }) => stale.length)),
    arrived: slices ? seen : null,
    remote,
    deliveredBy: deliverers(links),
    lastSyncedAt: sortedUnique(
      (slices ?? carriedSlices(worksIn(flow.works, cluster))).flatMap(
        ({ slice }) => slice.metadata.annotations[ANNOTATION.syncedAt] ?? [],
      ),
    ).at(-1),
    hops: hopsOf(flow, consumer, findings),
    network: networkOf(flow, consumer),
  };
}

function controlPlaneLines(flow: Flow, findings: Finding[]): Text[] {
  const { mode, consumerServiceName } = flow.declaration;
  if (mode === "load-balancer") {
    const addresses = addressesToCall(flow, findings);
    return addresses.length > 0 ? addresses.slice(0, 3) : [msg`No address`];
  }
  if (flow.declaration.plainHub && mode === "import")
    return [
      flow.declaration.serviceImport ? msg`Holds the import` : msg`Has no import`,
      flow.declaration.optedIn ? msg`Fairlead copies the slices` : msg`Nothing copies the slices`,
    ];
  if (mode === "none") return [flow.declaration.mcs ? msg`Has no type to act on` : msg`No declaration`];
  const idle = findings.find(({ code }) => code === "controller-not-running");
  if (idle) return [msg`Its controller is not running`, ...(idle.covered ? [msg`Fairlead copies the slices`] : [])];
  const filled = (slices: readonly EndpointSlice[]) => slices.filter((slice) => hasReady(slice)).length;
  const toCollect = sum(flow.providers.map(({ sources = [] }) => filled(sources)));
  const collected = sum(flow.providers.map((provider) => filled(provider.collected?.map(({ slice }) => slice) ?? [])));
  const toDispatch = sum(linksOf(flow).map(({ provider }) => filled(provider.sources ?? [])));
  const dispatched = sum(linksOf(flow).map((link) => filled(link.dispatched?.map(({ slice }) => slice) ?? [])));
  return [
    flow.bindings
      ? msg`Service bound to ${count(unique(targetsOf(bindingOf(flow.facts, "Service", consumerServiceName))).length, "cluster")}`
      : msg`Bindings were not read`,
    ...(flow.works
      ? [
          msg`${collected} of ${count(toCollect, "slice")} collected`,
          msg`${dispatched} of ${count(toDispatch, "copy", "copies")} dispatched`,
        ]
      : [msg`Works were not read`]),
  ];
}

export function controlPlaneView(flow: Flow, findings: Finding[]): ServiceReport["controlPlane"] {
  const name = flow.facts.fleet.controlPlane;
  const own = findings.filter(
    ({ rootCause, hop, cluster }) =>
      rootCause &&
      (hop === "collected" ||
        hop === "dispatched" ||
        (flow.declaration.mode === "load-balancer" && hop === "delivered" && !cluster) ||
        (hop === "declared" && !flow.declaration.providers.includes(cluster ?? ""))),
  );
  return {
    name,
    title:
      flow.declaration.mode === "load-balancer"
        ? gatewayView(flow, findings)
          ? msg`Gateway`
          : msg`Load balancer`
        : flow.declaration.plainHub
          ? name
          : "Karmada",
    state: stateOf(
      own,
      own.some(({ code }) => code === "cluster-unreadable"),
    ),
    lines: controlPlaneLines(flow, findings),
  };
}
