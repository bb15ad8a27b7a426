import { orderBy } from "es-toolkit";
import { HUB, latest } from "../../fleet/reader";
import { selectedWorkloads, workloadsSelectedBy } from "../../flow/backends";
import type { Flow } from "../../flow/types";
import { DERIVED_PREFIX } from "../../objects/keys";
import type { Service } from "../../objects/kubernetes";
import { targetsOf } from "../../objects/works";
import { sortedUnique } from "../../util/collections";
import { isMisspelling } from "../../util/misspelling";

// What a name that nothing has was probably meant to be. A wrong suggestion is worse than none.

/** Words that people add to tell an object's kind, and that say nothing of which application it is. */
const KIND_WORDS = /^(svc|service|mcs|cross|cluster|crosscluster|multi|multicluster|lb|export|import|global|shared)$/;

const stemOf = (name: string) =>
  name
    .split("-")
    .filter((word) => !KIND_WORDS.test(word))
    .join("-") || name;

const holdsWords = (longer: string, shorter: string) => `-${longer}-`.includes(`-${shorter}-`);

/** How strongly the Service's own name, its selector or its workload's name points at the declared name. */
function kinship({ facts, id }: Flow, { metadata, spec }: Service): number {
  const stem = stemOf(id.name);
  const own = stemOf(metadata.name);
  if (own === stem) return 4;
  const workloads = Object.keys(spec.selector).length > 0 ? workloadsSelectedBy(facts, spec.selector) : [];
  const aliases = [...Object.values(spec.selector), ...workloads.map(({ workload }) => workload.metadata.name)];
  if (aliases.map(stemOf).includes(stem)) return 3;
  if (isMisspelling(stem, own)) return 2;
  return holdsWords(stem, own) || holdsWords(own, stem) ? 1 : 0;
}

/** Whether the Service's workload is placed in a provider. */
const runsInProviders = ({ facts, declaration }: Flow, { spec }: Service) =>
  Object.keys(spec.selector).length > 0 &&
  workloadsSelectedBy(facts, spec.selector).some(({ binding }) =>
    targetsOf(binding).some((cluster) => declaration.providers.includes(cluster)),
  );

/** The Service that a declaration with no Service of its own name was meant for. One that is shared already was not. */
export function serviceMeant(flow: Flow): string | undefined {
  const { facts, id } = flow;
  const isShared = ({ metadata: { name } }: Service) =>
    Boolean(latest(facts.ofName({ namespace: id.namespace, name })(HUB, id.kind))?.length);
  const ranked = (facts.inNamespace(HUB, "Service").items ?? [])
    .filter(({ metadata }) => !metadata.name.startsWith(DERIVED_PREFIX))
    .map((service) => ({ service, kinship: kinship(flow, service) }))
    .filter(({ service, kinship }) => kinship > 0 && !isShared(service))
    .map(({ service, kinship }) => ({
      name: service.metadata.name,
      score: 2 * kinship + Number(runsInProviders(flow, service)),
    }));
  const [best, second] = orderBy(ranked, ["score"], ["desc"]);
  return best?.score === second?.score ? undefined : best?.name;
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
