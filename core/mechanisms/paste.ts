import { difference } from "es-toolkit";
import { type Clusters, clustersFrom, type ServiceForm } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { listed } from "../language/words";
import { invalid } from "../manifests/documents";
import { ANNOTATION } from "../objects/keys";
import { type FleetObject, isPolicy, type ObjectOf } from "../objects/kinds";
import type { Policy } from "../objects/policies";
import { affinitiesOf, selectorKeys } from "../placement/clusters";
import { choosePolicy } from "../placement/policies";
import { sortedUnique } from "../util/collections";
import { consumersNamedBy } from "./plain-import/consumers";

// A placement is never widened or guessed. Where it is in doubt, no cluster is chosen and the user is asked.

/** What was pasted, as far as it is in the service's namespace. */
export interface Pasted {
  namespace: string;
  objects: FleetObject[];
  hasUnknownFields(object: FleetObject): boolean;
}

export interface Taken {
  values: Partial<ServiceForm>;
  /** The objects that the values come from. */
  used: FleetObject[];
  notes: Text[];
}

function fromMultiClusterService(mcs: ObjectOf<"MultiClusterService">, pasted: Pasted): Taken {
  const { metadata, spec } = mcs;
  const notes: Text[] = [];
  const goals = spec.types.filter((type) => type === "CrossCluster" || type === "LoadBalancer");
  if (goals.length !== spec.types.length)
    throw invalid(
      msg("spec.types must be CrossCluster or LoadBalancer, and not {types}.", { types: listed(spec.types) }),
    );
  if (goals.length !== 1) notes.push(msg("spec.types must name one type, so CrossCluster was taken."));
  const balanced = goals.join() === "LoadBalancer";

  function pick(field: string, fields: Record<string, string[]>): Clusters {
    const [[path, names] = [], ...others] = Object.entries(fields).filter(([, each]) => each.length > 0);
    if (path && path !== Object.keys(fields)[0])
      notes.push(msg("The old cluster fields, which Karmada ignores, were converted."));
    if (others.length > 0)
      notes.push(msg("Karmada ignores {fields}.", { fields: listed(others.map(([other]) => other)) }));
    if (names) return clustersFrom(names);
    // A list that is misspelled or misplaced would read as every cluster.
    const inDoubt = pasted.hasUnknownFields(mcs);
    notes.push(
      inDoubt
        ? msg("Its {field, select, providers {providers} other {consumers}} are in doubt. Choose them.", { field })
        : msg("It lists no {field, select, providers {providers} other {consumers}}, which means all clusters.", {
            field,
          }),
    );
    return inDoubt ? [] : "all";
  }
  const providers = pick("providers", {
    "spec.providerClusters": spec.providerClusters.map(({ name }) => name),
    "spec.serviceProvisionClusters": spec.serviceProvisionClusters,
    "spec.range": spec.range.clusterNames,
  });
  const consumerFields = {
    "spec.consumerClusters": spec.consumerClusters.map(({ name }) => name),
    "spec.serviceConsumptionClusters": spec.serviceConsumptionClusters,
  };
  if (balanced && Object.values(consumerFields).flat().length > 0)
    notes.push(msg("A load balancer has no consumers, so they are left out."));
  const values = {
    goal: balanced ? "load-balancer" : "cross-cluster",
    providers,
    consumers: balanced ? [] : pick("consumers", consumerFields),
    sync: metadata.annotations[ANNOTATION.sync] === "true",
  } satisfies Partial<ServiceForm>;
  return { values, used: [mcs], notes };
}

/** The clusters that a pasted policy names. */
function clustersOf(policy: Policy | undefined, kind: string, pasted: Pasted): { clusters: Clusters; note?: Text } {
  const ask = (note: Text) => ({ clusters: [], note });
  if (!policy) return ask(msg("No policy here places the {kind}. Choose its clusters.", { kind }));
  const inDoubt = msg("A policy is not valid, so the clusters of the {kind} are in doubt. Choose them.", { kind });
  const { placement } = policy.spec;
  if (pasted.hasUnknownFields(policy) || (placement.clusterAffinity && placement.clusterAffinities.length > 0))
    return ask(inDoubt);
  const [affinity, ...fallbacks] = affinitiesOf(placement);
  const { clusterNames = [], exclude = [] } = affinity ?? {};
  const keys = selectorKeys(affinity);
  if (keys.length > 0 || placement.spreadConstraints.length > 0 || (exclude.length > 0 && clusterNames.length === 0)) {
    const by = listed(keys.length > 0 ? keys : [exclude.length > 0 ? "exclude" : "spreadConstraints"]);
    return ask(msg("The {kind} is placed by {by}, which the form cannot keep. Choose its clusters.", { kind, by }));
  }
  // The policy that was meant may select nothing because of a misspelled field, and leave a catch-all to be chosen.
  if (clusterNames.length === 0 && pasted.objects.filter(isPolicy).some(pasted.hasUnknownFields)) return ask(inDoubt);
  if (clusterNames.length === 0)
    return { clusters: "all", note: msg("The policy of the {kind} names no cluster, which means all.", { kind }) };
  return {
    clusters: difference(sortedUnique(clusterNames), exclude),
    note:
      fallbacks.length > 0
        ? msg("Only the first of the clusterAffinities of the {kind} was taken.", { kind })
        : undefined,
  };
}

function fromImport({ metadata: { name } }: FleetObject, pasted: Pasted): Taken {
  const { namespace, objects } = pasted;
  const policies = objects.filter(isPolicy);
  const namesakes = objects.filter(({ metadata }) => metadata.name === name);
  const serviceExport = namesakes.find((object) => object.kind === "ServiceExport");
  const serviceImport = namesakes.find((object) => object.kind === "ServiceImport");
  const placed = (kind: "ServiceExport" | "ServiceImport", object: FleetObject | undefined) => {
    const policy = choosePolicy(policies, {
      kind,
      metadata: { name, namespace, labels: object?.metadata.labels ?? {} },
    });
    return { policy, ...clustersOf(policy, kind, pasted) };
  };
  const annotated = consumersNamedBy(serviceImport);
  // The annotation counts only on a hub without Karmada, where there is no policy.
  const [exporting, importing] = [placed("ServiceExport", serviceExport), placed("ServiceImport", serviceImport)];
  const isPlain = annotated.length > 0 && !exporting.policy && !importing.policy;
  return {
    values: {
      goal: "import",
      providers: exporting.clusters,
      consumers: isPlain ? annotated : importing.clusters,
      sync: serviceImport?.metadata.annotations[ANNOTATION.sync] === "true",
      headless: serviceImport?.spec.type === "Headless" || undefined,
    },
    used: [serviceExport, serviceImport, exporting.policy, importing.policy].filter((object) => object !== undefined),
    notes: isPlain ? [] : [exporting.note, importing.note].filter((note) => note !== undefined),
  };
}

/** The form's fields for the service that `declaring` belongs to. */
export const formFromPasted = (declaring: FleetObject, pasted: Pasted): Taken =>
  declaring.kind === "MultiClusterService" ? fromMultiClusterService(declaring, pasted) : fromImport(declaring, pasted);
