import { atMember, inObject, inSlices } from "../../findings/evidence";
import { type Draft, draft, type Rule } from "../../findings/finding";
import { readyBackends, runningPods, selectedPods, selectedWorkloads, selectorIn } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import { isDrained } from "../../flow/drains";
import type { Flow, Provider } from "../../flow/types";
import type { Pod } from "../../objects/kubernetes";
import { workloadOfPod } from "../../objects/pods";
import { formatLabels, hasLabels } from "../../objects/selectors";
import { readyEndpoints } from "../../objects/slices";
import { inProviders } from "./in-providers";
import { explainPodless } from "./podless";

/** A Pod that looks like the Service's workload under other labels. */
function mislabelledPod(flow: Flow, { cluster }: Provider, selector: Record<string, string>): Pod | undefined {
  const pods = runningPods(flow, cluster) ?? [];
  const intended = selectorIn(flow);
  const meant = intended && pods.find(({ metadata }) => hasLabels(metadata.labels, intended));
  if (meant || Object.keys(selector).length === 0) return meant;
  const matched = new Set([
    ...selectedWorkloads(flow).map(({ workload }) => workload.metadata.name),
    ...flow.providers.flatMap((provider) => selectedPods(flow, provider) ?? []).map(workloadOfPod),
  ]);
  // Where the selector does find a workload, only that same workload can be the mislabelled one.
  if (matched.size > 0) return pods.find((pod) => matched.has(workloadOfPod(pod)));
  const otherSelectors = (flow.facts.inNamespace(cluster, "Service").items ?? [])
    .map(({ spec }) => spec.selector)
    .filter((other) => Object.keys(other).length > 0);
  const resembles = (pod: Pod) =>
    workloadOfPod(pod).startsWith(flow.id.name) ||
    Object.entries(selector).some(([key, value]) => pod.metadata.labels[key] === value);
  const unclaimed = pods.filter(({ metadata }) => !otherSelectors.some((other) => hasLabels(metadata.labels, other)));
  return unclaimed.find(resembles) ?? pods.find((pod) => workloadOfPod(pod) === flow.id.name) ?? unclaimed[0];
}

function explainAbsence(flow: Flow, provider: Provider): Draft | undefined {
  const { cluster } = provider;
  const selector = selectorIn(flow, provider);
  const pods = selectedPods(flow, provider);
  if (!(selector ?? selectorIn(flow)) || provider.endpoints.length > 0 || pods?.length) return undefined;
  const othersServe = flow.providers.some((other) => other !== provider && readyBackends(flow, other) !== 0);
  const details = { ...atMember(flow, cluster), since: declaredAt(flow) };

  const stray = mislabelledPod(flow, provider, selector ?? {});
  // When every cluster is a provider, an unrelated Pod in one of them is no sign of a mistake.
  if (stray && !(flow.declaration.allProviders && othersServe && !workloadOfPod(stray).startsWith(flow.id.name))) {
    const { "pod-template-hash": _, ...labels } = stray.metadata.labels;
    return draft(
      "selector-matches-nothing",
      { cluster, selector: formatLabels(selector ?? {}), pod: stray.metadata.name, labels: formatLabels(labels) },
      { ...details, evidence: inObject(cluster, stray, "metadata.labels") },
    );
  }
  return selector && explainPodless(flow, provider, { selector, othersServe, podsRead: pods !== undefined });
}

const noBackends: Rule = (flow) => {
  const drafts = flow.providers.flatMap((provider) => explainAbsence(flow, provider) ?? []);
  // An empty provider list means every cluster. Once the workload is found in one of them, the others need not run it.
  const isElsewhere = ({ code }: Draft) => code === "workload-not-placed" || code === "provider-without-pods";
  const found =
    flow.providers.some((provider) => provider.endpoints.length > 0 || selectedPods(flow, provider)?.length) ||
    !drafts.every(isElsewhere);
  return drafts.map((each) =>
    isElsewhere(each) && flow.declaration.allProviders && found ? { ...each, severity: "info" } : each,
  );
};

const backendsNotShared: Rule = (flow) =>
  flow.consumers.flatMap(({ cluster, slices = [] }) => {
    const ready = readyEndpoints(slices.filter(({ writer }) => writer === "local").map(({ slice }) => slice)).length;
    const { providers, drains } = flow.declaration;
    if (ready === 0 || providers.includes(cluster) || isDrained(drains, cluster)) return [];
    return draft(
      "backends-not-shared",
      { cluster, ready },
      { cluster, consumers: [cluster], evidence: inSlices(flow, cluster, "endpoints") },
    );
  });

export const WORKLOAD_RULES: Rule[] = [inProviders(noBackends), backendsNotShared];
