import { sortBy, sum } from "es-toolkit";
import type { Facts } from "../fleet/facts";
import { HUB, latest } from "../fleet/reader";
import type { ResourceBinding } from "../objects/karmada";
import { LABEL } from "../objects/keys";
import { WORKLOAD_KINDS } from "../objects/kinds";
import type { Pod, Workload } from "../objects/kubernetes";
import { isPodReady, isPodRunning } from "../objects/pods";
import { hasLabels } from "../objects/selectors";
import { binds } from "../objects/works";
import { memo } from "../util/memo";
import type { Flow, Provider } from "./types";

/** The selector that is in force in a provider. Undefined for a selectorless Service. */
export function selectorIn(flow: Flow, provider?: Provider): Record<string, string> | undefined {
  const spec = (provider?.service ?? flow.declaration.service)?.spec;
  return spec && spec.type !== "ExternalName" && Object.keys(spec.selector).length > 0 ? spec.selector : undefined;
}

/** The Pod of a traffic test is no workload, and must not be offered as what a selector should match. */
const runningAmong = memo((pods: readonly Pod[]) =>
  sortBy(
    pods.filter((pod) => isPodRunning(pod) && !(LABEL.probe in pod.metadata.labels)),
    [({ metadata }) => metadata.name],
  ),
);

export function runningPods(flow: Flow, cluster: string): readonly Pod[] | undefined {
  const { items } = flow.facts.inNamespace(cluster, "Pod");
  return items && runningAmong(items);
}

/** Undefined when the Pods were not read, or the Service selects none by design. */
export function selectedPods(flow: Flow, provider: Provider): Pod[] | undefined {
  const selector = selectorIn(flow, provider);
  return (
    selector && runningPods(flow, provider.cluster)?.filter(({ metadata }) => hasLabels(metadata.labels, selector))
  );
}

export const selectedWorkloads = memo((flow: Flow) => {
  const selector = selectorIn(flow);
  return selector ? workloadsSelectedBy(flow.facts, selector) : [];
});

export const hubWorkloads = ({ inNamespace }: Facts) =>
  WORKLOAD_KINDS.flatMap((kind) => latest<Workload>(inNamespace(HUB, kind)) ?? []);

/** The control plane's workloads whose Pods a selector would match, each with its binding. */
export function workloadsSelectedBy(
  facts: Facts,
  selector: Record<string, string>,
): { workload: Workload; binding?: ResourceBinding }[] {
  return sortBy(
    hubWorkloads(facts).filter(({ spec }) => hasLabels(spec.template.metadata.labels, selector)),
    [({ metadata }) => metadata.name],
  ).map((workload) => ({
    workload,
    binding: latest(facts.inNamespace(HUB, "ResourceBinding"))?.find((binding) => binds(binding, workload)),
  }));
}

/**
 * The ready replicas that Karmada's bindings report for a member. For one that cannot be read, nothing more is known.
 */
export const reportedReadyReplicas = (flow: Flow, cluster: string) =>
  sum(
    selectedWorkloads(flow)
      .flatMap(({ binding }) => binding?.status.aggregatedStatus ?? [])
      .filter(({ clusterName }) => clusterName === cluster)
      .map(({ status }) => status.readyReplicas ?? 0),
  );

/** Ready endpoints, or ready Pods where the Service has not arrived to make endpoints of them. */
export function readyBackends(flow: Flow, provider: Provider): number | null {
  if (provider.service !== null || !selectorIn(flow)) return provider.ready;
  return selectedPods(flow, provider)?.filter(isPodReady).length ?? null;
}

/** A cluster that is a provider only because the list is empty, that runs nothing and consumes nothing. */
export function isBystander(flow: Flow, cluster: string): boolean {
  const { allProviders, consumers } = flow.declaration;
  const provider = flow.providers.find((each) => each.cluster === cluster);
  if (!allProviders || !provider || consumers.includes(cluster)) return false;
  return !readyBackends(flow, provider) && reportedReadyReplicas(flow, cluster) === 0;
}
