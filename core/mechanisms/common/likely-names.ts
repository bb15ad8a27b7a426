import { HUB, latest } from "../../fleet/reader";
import { selectedWorkloads, workloadsSelectedBy } from "../../flow/backends";
import type { Flow } from "../../flow/types";
import type { Service } from "../../objects/kubernetes";
import { targetsOf } from "../../objects/works";
import { sortedUnique } from "../../util/collections";
import { isMisspelling } from "../../util/misspelling";
import { likeliestService } from "./likely-service";

// What a name that nothing has was probably meant to be. A wrong suggestion is worse than none.

/** The Service that a declaration with no Service of its own name was meant for. */
export function serviceMeant({ facts, id, declaration }: Flow): string | undefined {
  const workloadsOf = ({ spec }: Service) =>
    Object.keys(spec.selector).length > 0 ? workloadsSelectedBy(facts, spec.selector) : [];
  return likeliestService(id.name, facts.inNamespace(HUB, "Service").items ?? [], {
    workloadNames: (service) => workloadsOf(service).map(({ workload }) => workload.metadata.name),
    isShared: ({ metadata: { name } }) =>
      Boolean(latest(facts.ofName({ namespace: id.namespace, name })(HUB, id.kind))?.length),
    isFavoured: (service) =>
      workloadsOf(service).some(({ binding }) =>
        targetsOf(binding).some((cluster) => declaration.providers.includes(cluster)),
      ),
  })?.metadata.name;
}

/**
 * The cluster that an unknown name was meant to be, or else for a provider, where the workload is. A cluster that has
 * left is no slip of the hand, and a provider must be able to have Pods.
 */
export function clusterMeant(flow: Flow, name: string, known: string[], provides: boolean) {
  const workloads = provides ? selectedWorkloads(flow) : [];
  const placedIn = sortedUnique(workloads.flatMap(({ binding }) => targetsOf(binding)));
  const listed = provides ? flow.declaration.providers : flow.declaration.consumers;
  const mayHavePods = (cluster: string) => placedIn.includes(cluster) || !workloads.some(({ binding }) => binding);
  const candidates = known.filter((each) => isMisspelling(name, each) && !listed.includes(each) && mayHavePods(each));
  return {
    similar: candidates.length === 1 ? candidates[0] : undefined,
    workloadIn: placedIn.filter((cluster) => known.includes(cluster) && !listed.includes(cluster)),
  };
}
