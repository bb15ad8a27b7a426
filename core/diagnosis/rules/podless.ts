import { sortBy } from "es-toolkit";
import { titleOf } from "../../findings/catalogue/placing";
import { atMember, inObject, onHub } from "../../findings/evidence";
import { type Details, type Draft, draft, type Evidence } from "../../findings/finding";
import { failedOverrideOf, suspensionOf } from "../../findings/obstacles";
import { HUB, itemsIfServed } from "../../fleet/reader";
import { hubWorkloads, selectedWorkloads } from "../../flow/backends";
import { declaredAt } from "../../flow/declaration";
import type { Flow, Provider } from "../../flow/types";
import type { ResourceBinding } from "../../objects/karmada";
import type { Workload } from "../../objects/kubernetes";
import { formatLabels } from "../../objects/selectors";
import { binds, targetsOf } from "../../objects/works";
import { whyUnplaced } from "../../placement/unplaced";
import { sortedUnique } from "../../util/collections";

// Why a provider has no Pod for the Service, by what the control plane knows of the workload.

interface Seen {
  selector: Record<string, string>;
  othersServe: boolean;
  podsRead: boolean;
}

const POD_RESOURCES = /^(pods|count\/(pods|replicasets\.apps)|((requests|limits)\.)?(cpu|memory|ephemeral-storage))$/;

/** A quota that has nothing left of something that a Pod needs. The apiserver writes equal quantities alike. */
function fullQuota({ facts }: Flow, cluster: string) {
  return sortBy(facts.inNamespace(cluster, "ResourceQuota").items ?? [], [({ metadata }) => metadata.name])
    .map((quota) => {
      const { hard, used } = quota.status;
      const isFull = (name: string) => used[name] === hard[name] || Number(used[name]) > Number(hard[name]);
      return { quota, resources: Object.keys(hard).filter((name) => POD_RESOURCES.test(name) && isFull(name)) };
    })
    .find(({ resources }) => resources.length > 0);
}

function explainPlaced(
  flow: Flow,
  { cluster }: Provider,
  { workload, binding }: { workload: Workload; binding: ResourceBinding },
  details: Omit<Details, "evidence">,
  podsRead: boolean,
): Draft | undefined {
  const reported = binding.status.aggregatedStatus.find(({ clusterName }) => clusterName === cluster);
  // Without the Pods, only the binding can show that there is none.
  if (!podsRead && (reported?.status.replicas || reported?.status.readyReplicas || !reported?.health)) return undefined;
  const passage = { subject: workload, binding, cluster, details };
  const obstacle = suspensionOf(flow, passage) ?? (reported ? undefined : failedOverrideOf(flow, passage));
  if (obstacle) return obstacle;

  const evidence = inObject(HUB, binding, "status.aggregatedStatus");
  const args = { cluster, workload: titleOf(workload) };
  const share = binding.spec.clusters.find(({ name }) => name === cluster);
  // Where the replicas are divided, a cluster's share may be none.
  const scaledToZero = workload.spec.replicas === 0 || Boolean(binding.spec.replicas && share && !share.replicas);
  // Snapshots of the first release have neither `applied` nor `health`.
  if (!scaledToZero && (!reported || reported.appliedMessage || (reported.health && !reported.applied))) {
    const quote = reported?.appliedMessage;
    return draft(
      "workload-not-applied",
      { ...args, refused: Boolean(quote) },
      { ...details, evidence, quote, awaitsController: !quote },
    );
  }
  const full = scaledToZero ? undefined : fullQuota(flow, cluster);
  return draft(
    "pods-not-created",
    { ...args, scaledToZero, quota: full?.quota.metadata.name, resources: full?.resources ?? [] },
    {
      ...details,
      // An empty provider list does not ask for Pods in every cluster.
      severity:
        scaledToZero && flow.declaration.allProviders && details.severity === "warning" ? "info" : details.severity,
      evidence: full ? inObject(cluster, full.quota, "status.used") : evidence,
    },
  );
}

/** Every binding was read, and each that sends Pods to the cluster is of a workload that the Service does not select. */
function isProvenUnplaced({ facts }: Flow, cluster: string): boolean {
  const known = hubWorkloads(facts);
  const bindings = itemsIfServed(facts.inNamespace(HUB, "ResourceBinding"));
  return (
    bindings?.every(
      (binding) => !targetsOf(binding).includes(cluster) || known.some((workload) => binds(binding, workload)),
    ) ?? false
  );
}

export function explainPodless(
  flow: Flow,
  provider: Provider,
  { selector, othersServe, podsRead }: Seen,
): Draft | undefined {
  const { cluster, record, sources } = provider;
  if (!podsRead && !sources) return undefined;
  const details = {
    ...atMember(flow, cluster),
    hop: "backends",
    since: declaredAt(flow),
    severity: othersServe ? "warning" : "error",
  } as const;
  const workloads = selectedWorkloads(flow);
  const placed = workloads.flatMap(({ workload, binding }) =>
    binding && targetsOf(binding).includes(cluster) ? { workload, binding } : [],
  );
  // A workload that is scaled to 0, as the idle half of a blue-green pair is, explains least.
  const [here] = sortBy(placed, [({ workload }) => Number(workload.spec.replicas === 0)]);
  if (here) return explainPlaced(flow, provider, here, details, podsRead);

  const placedIn = sortedUnique(workloads.flatMap(({ binding }) => targetsOf(binding)));
  if (!podsRead && placedIn.length === 0) return undefined;
  const inPods: Evidence = {
    cluster,
    kind: "Pod",
    namespace: flow.id.namespace,
    selector: formatLabels(selector),
    field: "metadata.labels",
  };
  // Where no provider has an endpoint, the finding that says so is all that is known.
  if (!isProvenUnplaced(flow, cluster))
    return podsRead && othersServe
      ? draft("provider-without-pods", { cluster }, { ...details, evidence: inPods })
      : undefined;

  const [first] = workloads;
  const hasBindings = flow.facts.inNamespace(HUB, "ResourceBinding").items !== undefined;
  const unplaced = first && hasBindings ? whyUnplaced(flow.facts, first.workload, first.binding, record) : undefined;
  return draft(
    "workload-not-placed",
    { cluster, workload: first && titleOf(first.workload), placedIn, unplaced },
    {
      ...details,
      culprit: onHub(unplaced?.policy),
      awaitsController: unplaced?.why === "pending",
      evidence: first?.binding ? inObject(HUB, first.binding, "spec.clusters") : inPods,
    },
  );
}
