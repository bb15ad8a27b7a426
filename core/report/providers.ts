import { uniq } from "es-toolkit";
import type { ProviderView, ServiceSummary } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { titleOf } from "../findings/catalogue/placing";
import { readyBackends, selectedWorkloads } from "../flow/backends";
import { linksFrom } from "../flow/links";
import type { Provider } from "../flow/types";
import { readyIn } from "../objects/slices";
import { targetsOf } from "../objects/works";
import { blamedOn, stateOfBlame } from "./blame";
import { collectedSlices, deliverers, outboundEdge } from "./edges";
import { provenState } from "./health";
import { providerTally } from "./tally";
import { withProviderTests } from "./traffic";
import { unreadView } from "./unread";

export function providerSummary(diagnosis: Diagnosis, provider: Provider): ServiceSummary["providers"][number] {
  const { flow, findings } = diagnosis;
  const { cluster, verified } = provider;
  const observed = !verified ? "unknown" : provider.ready ? "passed" : "waiting";
  return {
    cluster,
    verified,
    ready: readyBackends(flow, provider),
    state: stateOfBlame(blamedOn(flow, findings, "provider", cluster)) ?? provenState(diagnosis, observed),
    tally: providerTally(flow, provider),
  };
}

export function providerView(diagnosis: Diagnosis, provider: Provider): ProviderView {
  const { flow, findings } = diagnosis;
  const { cluster, record, sources, endpoints, service } = provider;
  const collected = collectedSlices(flow, provider);
  const summary = providerSummary(diagnosis, provider);
  const workload = selectedWorkloads(flow).find(({ binding }) => targetsOf(binding).includes(cluster))?.workload;
  const alarming = findings.some(
    ({ severity, providers }) => severity === "error" && (providers?.includes(cluster) ?? true),
  );
  const links = linksFrom(flow, provider);
  const edge = outboundEdge(flow, provider, alarming);
  return {
    ...summary,
    atFault: blamedOn(flow, findings, "provider", cluster).length > 0,
    hasService: service === undefined ? null : service !== null,
    edge: withProviderTests({ ...edge, state: provenState(diagnosis, edge.state) }, flow, cluster),
    unread: unreadView(provider.unreadable),
    mode: record?.spec.syncMode,
    feedsOthers: links.length > 0,
    converging: findings.some(({ converging }) => converging),
    workload: workload && titleOf(workload),
    total: sources ? Math.max(endpoints.length, summary.ready ?? 0) : null,
    collected: collected
      ? uniq(collected.flatMap((slice) => readyIn(slice)).map(({ address }) => address)).length
      : null,
    deliveredBy: deliverers(links),
  };
}
