import { isWorkFor } from "../fleet/discover";
import type { Facts } from "../fleet/facts";
import { importNamed, isPlainHub } from "../fleet/hub";
import { HUB, latest } from "../fleet/reader";
import { serviceTopic, singletonTopic } from "../fleet/topics";
import { clusterNames, lacksApi } from "../objects/clusters";
import type { Cluster, MultiClusterService, ResourceBinding, ServiceImport } from "../objects/karmada";
import { ANNOTATION, DERIVED_PREFIX, FINALIZER, LABEL, MCS_CRD } from "../objects/keys";
import { createdAt, named } from "../objects/meta";
import { clusterOfWork, isSuspended, manifestOf, scheduleFailure, targetsOf } from "../objects/works";
import { sortedUnique } from "../util/collections";
import { nearestName } from "../util/nearest-name";
import { registeredClusters } from "./members";
import { declareOnPlainHub } from "./plain-declaration";
import type { Declaration, Flow } from "./types";
import { bindingOf } from "./works";

function isLegacy(facts: Facts): boolean {
  const fields = latest(facts.fleet.read(HUB, "CustomResourceDefinition", singletonTopic(MCS_CRD)))?.[0]?.spec
    .versions[0]?.schema.openAPIV3Schema.properties.spec.properties;
  if (fields) return !("providerClusters" in fields);
  // Without the CRD, v1.8 shows in Service Works that the MultiClusterService made with no binding.
  const works = latest(facts.ofService(HUB, "Work")) ?? [];
  return works.some(
    (work) =>
      manifestOf(work, "Service") && LABEL.mcsId in work.metadata.labels && !(LABEL.bindingId in work.metadata.labels),
  );
}

function clusterLists({ spec }: MultiClusterService, legacy: boolean) {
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

function modeOf({ spec }: MultiClusterService): Declaration["mode"] {
  if (spec.types.includes("CrossCluster")) return "cross-cluster";
  return spec.types.includes("LoadBalancer") ? "load-balancer" : "none";
}

const intentIn = ({ metadata }: MultiClusterService | ServiceImport) => ({
  deleting: metadata.deletionTimestamp !== undefined,
  optedIn: metadata.annotations[ANNOTATION.sync] === "true",
});

function declareMultiClusterService(facts: Facts): Partial<Declaration> {
  const mcs = latest(facts.ofService(HUB, "MultiClusterService"))?.[0];
  if (!mcs) return {};
  const mode = modeOf(mcs);
  const legacy = isLegacy(facts);
  const [providers, consumers] = clusterLists(mcs, legacy);
  const records = latest(facts.inCluster(HUB, "Cluster"));
  const registered = records && clusterNames(records);
  const isRegistered = (name: string) => !records || named(records, name) !== undefined;
  const resolve = (names: string[]) =>
    sortedUnique(names.length > 0 ? names.filter(isRegistered) : (registered ?? facts.fleet.members()));
  return {
    mode,
    mcs,
    legacy,
    providers: mode === "none" ? [] : resolve(providers.names),
    consumers: mode === "cross-cluster" ? resolve(consumers.names) : [],
    allProviders: providers.names.length === 0,
    allConsumers: consumers.names.length === 0,
    unknownClusters: [providers, consumers].flatMap(({ field, names }) =>
      names.filter((name) => !isRegistered(name)).map((name) => ({ name, field })),
    ),
    accepted: mcs.metadata.finalizers.includes(FINALIZER.mcs),
    ...intentIn(mcs),
  };
}

/** Where an export or import went: by its binding and Works, or else by the members that hold it. */
function placesOf(facts: Facts, kind: "ServiceExport" | "ServiceImport"): string[] {
  const works = latest(facts.ofService(HUB, "Work")) ?? [];
  const byWork = works.filter((work) => manifestOf(work, kind)).map(clusterOfWork);
  const bindings = facts.ofService(HUB, "ResourceBinding");
  const held =
    latest(bindings) || bindings.unknown?.why === "loading" ? [] : facts.fleet.holders(kind, serviceTopic(facts.id));
  return [...targetsOf(bindingOf(facts, kind)), ...byWork, ...held];
}

function declareImport(facts: Facts): Partial<Declaration> {
  const serviceImport = importNamed(facts.fleet, facts.id);
  const common = {
    serviceImport,
    consumerServiceName: DERIVED_PREFIX + facts.id.name,
    ...(serviceImport && intentIn(serviceImport)),
  };
  if (isPlainHub(facts.fleet, serviceTopic(facts.id)))
    return { ...common, plainHub: true, ...declareOnPlainHub(facts, serviceImport) };
  const serviceExport = latest(facts.ofService(HUB, "ServiceExport"))?.[0];
  if (!serviceExport && !serviceImport) return common;
  // Karmada also collects from a member in which someone made the export by hand.
  const collectedFrom = (latest(facts.ofService(HUB, "Work")) ?? [])
    .filter((work) => isSuspended(work) && isWorkFor(facts.id, work))
    .map(clusterOfWork);
  const stillExports = (cluster: string) => facts.ofService(cluster, "ServiceExport").items?.length !== 0;
  const exporters = placesOf(facts, "ServiceExport");
  return {
    ...common,
    mode: "import",
    serviceExport,
    providers: sortedUnique([
      ...exporters,
      ...collectedFrom.filter((cluster) => exporters.includes(cluster) || stillExports(cluster)),
    ]),
    consumers: sortedUnique(placesOf(facts, "ServiceImport")),
    accepted: true,
  };
}

export function declare(facts: Facts): Declaration {
  return {
    mode: "none",
    service: named(latest(facts.ofService(HUB, "Service")), facts.id.name),
    consumerServiceName: facts.id.name,
    exported: facts.id,
    plainHub: false,
    providers: [],
    consumers: [],
    allProviders: false,
    allConsumers: false,
    unknownClusters: [],
    legacy: false,
    accepted: false,
    deleting: false,
    optedIn: false,
    ...(facts.id.kind === "MultiClusterService" ? declareMultiClusterService(facts) : declareImport(facts)),
  };
}

/** No gap is older than the declaration. */
export function declaredAt({ declaration: { mcs, serviceExport, serviceImport } }: Flow): number | undefined {
  const times = [mcs, serviceExport, serviceImport].flatMap((object) => createdAt(object) ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** The object that takes Fairlead's annotations. */
export const annotated = ({ declaration: { mcs, serviceImport } }: Flow) => mcs ?? serviceImport;

/** The Service that a declaration with no Service of its own name was probably meant for. */
export function similarService({ facts, id }: Flow): string | undefined {
  const names = (facts.inNamespace(HUB, "Service").items ?? []).map(({ metadata }) => metadata.name);
  return nearestName(
    id.name,
    names.filter((name) => !name.startsWith(DERIVED_PREFIX)),
  );
}

/** The binding was refused for want of an API that a cluster which it names now serves. */
export function awaitsRescheduling(
  flow: Flow,
  binding: ResourceBinding | undefined,
  kind: "ServiceExport" | "ServiceImport",
): boolean {
  const names = binding?.spec.placement.clusterAffinity?.clusterNames ?? [];
  const serves = (record: Cluster) => record.status.apiEnablements.length > 0 && !lacksApi(record, kind);
  return (
    Boolean(scheduleFailure(binding)?.includes("API resource")) &&
    registeredClusters(flow).some(
      (record) => (names.length === 0 || names.includes(record.metadata.name)) && serves(record),
    )
  );
}
