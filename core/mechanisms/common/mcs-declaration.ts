import type { Facts } from "../../fleet/facts";
import { HUB, latest } from "../../fleet/reader";
import { singletonTopic } from "../../fleet/topics";
import type { McsDeclared } from "../../flow/declaration";
import { drainsOn } from "../../flow/drains";
import { clusterNames } from "../../objects/clusters";
import { drainRecordOf } from "../../objects/drains";
import type { MultiClusterService } from "../../objects/karmada";
import { FINALIZER, LABEL, MCS_CRD } from "../../objects/keys";
import { changedAt, named } from "../../objects/meta";
import { manifestOf } from "../../objects/works";
import { sortedUnique } from "../../util/collections";
import type { Discovery } from "../mechanism";
import { hubService, intentIn, undeclared } from "./declared";

/** Karmada acts on CrossCluster alone where both types are listed. */
export const typeOf = (mcs: MultiClusterService | undefined) =>
  (["CrossCluster", "LoadBalancer"] as const).find((type) => mcs?.spec.types.includes(type));

export const mcsOf = (facts: Facts) => latest(facts.ofService(HUB, "MultiClusterService"))?.[0];

export const MCS_DISCOVERY: Discovery = {
  appliesTo: (_, { kind }) => kind === "MultiClusterService",
  kindsInMembers: [],
};

export function isLegacy(facts: Facts): boolean {
  const fields = latest(facts.fleet.read(HUB, "CustomResourceDefinition", singletonTopic(MCS_CRD)))?.[0]?.spec
    .versions[0]?.schema.openAPIV3Schema.properties.spec.properties;
  if (fields) return !("providerClusters" in fields);
  // If the CRD cannot be read, v1.8 is known by its Works for the Service, which have no binding.
  const works = latest(facts.ofService(HUB, "Work")) ?? [];
  return works.some(
    (work) =>
      manifestOf(work, "Service") && LABEL.mcsId in work.metadata.labels && !(LABEL.bindingId in work.metadata.labels),
  );
}

export function clusterLists({ spec }: MultiClusterService, legacy: boolean) {
  if (legacy) {
    return [
      { field: "spec.serviceProvisionClusters", names: spec.serviceProvisionClusters },
      { field: "spec.serviceConsumptionClusters", names: spec.serviceConsumptionClusters },
    ] as const;
  }
  return [
    { field: "spec.providerClusters", names: spec.providerClusters.map(({ name }) => name) },
    { field: "spec.consumerClusters", names: spec.consumerClusters.map(({ name }) => name) },
  ] as const;
}

/** Reads both lists of clusters as Karmada does: an empty list means every cluster, and unknown names are skipped. */
export function readMcs(facts: Facts, mcs: MultiClusterService): McsDeclared {
  const legacy = isLegacy(facts);
  const [providers, consumers] = clusterLists(mcs, legacy);
  const records = latest(facts.inCluster(HUB, "Cluster"));
  const registered = records && clusterNames(records);
  const isRegistered = (name: string) => !records || named(records, name) !== undefined;
  const resolve = (names: string[]) =>
    sortedUnique(names.length > 0 ? names.filter(isRegistered) : (registered ?? facts.fleet.members()));
  const service = hubService(facts);
  return {
    ...undeclared(facts),
    ...intentIn(mcs),
    inEffect: true,
    objects: [mcs],
    editedAt: changedAt(mcs),
    service,
    portsFrom: service,
    mcs,
    legacy,
    providers: resolve(providers.names),
    consumers: resolve(consumers.names),
    allProviders: providers.names.length === 0 || drainRecordOf(mcs)?.wasEmpty === true,
    allConsumers: consumers.names.length === 0,
    unknownClusters: [providers, consumers].flatMap(({ field, names }) =>
      names.filter((name) => !isRegistered(name)).map((name) => ({ name, field, provides: field === providers.field })),
    ),
    drains: drainsOn(mcs, (cluster) => providers.names.length > 0 && !providers.names.includes(cluster)),
    accepted: mcs.metadata.finalizers.includes(FINALIZER.mcs),
  };
}
