import type { Code } from "../findings/catalogue";
import type { Finding } from "../findings/finding";
import { HUB } from "../fleet/reader";
import { selectedWorkloads } from "../flow/backends";
import { awaitsRescheduling, similarService } from "../flow/declaration";
import { registeredClusters } from "../flow/members";
import { findOrphans } from "../flow/orphans";
import type { Flow } from "../flow/types";
import { bindingOf } from "../flow/works";
import { clustersFrom } from "../form/service-form";
import { msg, type Text } from "../language/text";
import { lacksApi } from "../objects/clusters";
import { isFairleadCopy } from "../objects/slices";
import { targetsOf } from "../objects/works";
import { nearestName } from "../util/nearest-name";
import { exportPlacesService } from "./create";
import { clusterTargets, importPorts, newObject, policyOf } from "./manifests";
import { exportedService } from "./plain-hub";
import { crdOperations, policySelecting } from "./policies";
import type { Operation } from "./types";

export interface Repair {
  label: Text;
  operations: Operation[];
  effects?: Text[];
  renamedTo?: string;
}

type Repairer = (flow: Flow, finding: Finding) => Repair | undefined;

const convertOldFields: Repairer = ({ declaration: { mcs } }) => {
  if (!mcs) return undefined;
  const { providerClusters, consumerClusters, serviceProvisionClusters, serviceConsumptionClusters, range } = mcs.spec;
  const convert = (current: unknown[], ...old: string[][]) =>
    current.length > 0 ? undefined : clusterTargets(clustersFrom(old.find((names) => names.length > 0)));
  const spec = {
    providerClusters: convert(providerClusters, serviceProvisionClusters, range.clusterNames),
    consumerClusters: convert(consumerClusters, serviceConsumptionClusters),
    serviceProvisionClusters: null,
    serviceConsumptionClusters: null,
    range: { clusterNames: null },
  };
  return {
    label: msg`Convert the old fields`,
    operations: [{ verb: "patch", seen: mcs, body: { spec } }],
    effects: [msg`The lists take effect, so a cluster that is on neither loses the Service and its endpoints.`],
  };
};

const correctCluster: Repairer = (flow, { cluster = "" }) => {
  const { mcs, legacy } = flow.declaration;
  const meant = nearestName(
    cluster,
    registeredClusters(flow).map(({ metadata }) => metadata.name),
  );
  if (!mcs || !meant || legacy) return undefined;
  const correct = (targets: { name: string }[]) =>
    targets.some(({ name }) => name === cluster)
      ? clusterTargets(targets.map(({ name }) => (name === cluster ? meant : name)))
      : undefined;
  const spec = {
    providerClusters: correct(mcs.spec.providerClusters),
    consumerClusters: correct(mcs.spec.consumerClusters),
  };
  return { label: msg`Change it to ${meant}`, operations: [{ verb: "patch", seen: mcs, body: { spec } }] };
};

const own = (map: Record<string, string>) =>
  Object.fromEntries(Object.entries(map).filter(([key]) => !key.includes("karmada.io/")));

const rename: Repairer = (flow) => {
  const { mcs } = flow.declaration;
  const name = similarService(flow);
  if (!mcs || !name) return undefined;
  const { namespace, labels, annotations } = mcs.metadata;
  const spec = JSON.parse(
    JSON.stringify(mcs.spec, (_, value) => (Array.isArray(value) && value.length === 0 ? undefined : value)),
  );
  const body = newObject(
    "MultiClusterService",
    { name, namespace, labels: own(labels), annotations: own(annotations) },
    spec,
  );
  return {
    label: msg`Rename it to ${name}`,
    renamedTo: name,
    operations: [
      { verb: "create", body },
      { verb: "delete", seen: mcs },
    ],
  };
};

const copyPorts: Repairer = ({ facts, declaration }, { evidence }) => {
  const { serviceImport, plainHub, exported } = declaration;
  const service = plainHub ? exportedService(facts, exported)?.service : declaration.service;
  if (!serviceImport || !service || evidence.kind !== "ServiceImport") return undefined;
  return {
    label: msg`Copy the Service's ports to the import`,
    operations: [{ verb: "patch", seen: serviceImport, body: { spec: { ports: importPorts(service) } } }],
  };
};

const dropIps: Repairer = ({ declaration: { serviceImport } }) =>
  serviceImport && {
    label: msg`Remove spec.ips`,
    operations: [{ verb: "patch", seen: serviceImport, body: { spec: { ips: null } } }],
  };

const placeExport: Repairer = (flow) => {
  const { facts, declaration, id } = flow;
  const clusters = [
    ...targetsOf(bindingOf(facts, "Service")),
    ...selectedWorkloads(flow).flatMap(({ binding }) => targetsOf(binding)),
  ];
  if (!declaration.serviceExport || policySelecting(facts, "ServiceExport") || clusters.length === 0) return undefined;
  const body = policyOf(id, exportPlacesService(facts) ? ["ServiceExport", "Service"] : ["ServiceExport"], clusters);
  return { label: msg`Add the missing policy`, operations: [{ verb: "create", body }] };
};

const placeImport: Repairer = (flow) => {
  const clusters = registeredClusters(flow)
    .filter((record) => !lacksApi(record, "ServiceImport"))
    .map(({ metadata }) => metadata.name);
  if (flow.declaration.plainHub || policySelecting(flow.facts, "ServiceImport") || clusters.length === 0)
    return undefined;
  return {
    label: msg`Add the missing policy`,
    operations: [{ verb: "create", body: policyOf(flow.id, ["ServiceImport"], clusters) }],
    effects: [
      msg`Nothing says which clusters call the service, so every one that has the CRD imports it. Narrow the policy afterwards if that is too many.`,
    ],
  };
};

const reschedule =
  (kind: "ServiceExport" | "ServiceImport", otherwise: Repairer): Repairer =>
  (flow, finding) => {
    const seen = bindingOf(flow.facts, kind);
    if (!seen || !awaitsRescheduling(flow, seen, kind)) return otherwise(flow, finding);
    return {
      label: msg`Schedule it again`,
      operations: [
        { verb: "patch", seen, body: { spec: { rescheduleTriggeredAt: new Date(flow.facts.now).toISOString() } } },
      ],
    };
  };

const placeCrd: Repairer = ({ facts }, { cluster = "", providers }) => ({
  label: msg`Propagate the CRD`,
  operations: crdOperations(facts, providers ? "ServiceExport" : "ServiceImport", [cluster]),
});

const removeOrphans: Repairer = (flow) => {
  const { works, slices } = findOrphans(flow);
  // A copy of ours is the engine's to remove.
  const copies = slices
    .filter(({ slice }) => !isFairleadCopy(slice))
    .map(
      ({ cluster, slice }): Operation => ({
        verb: "delete",
        seen: slice,
        cluster: cluster === HUB ? undefined : cluster,
      }),
    );
  return {
    label: msg`Remove the orphans`,
    operations: [...works.map((seen): Operation => ({ verb: "delete", seen })), ...copies],
    effects: [msg`Clients that still use these copies lose those endpoints.`],
  };
};

const REPAIRERS: Partial<Record<Code, Repairer>> = {
  "deprecated-fields-ignored": convertOldFields,
  "cluster-not-found": correctCluster,
  "service-not-found": rename,
  "port-name-mismatch": copyPorts,
  "import-ips-ignored": dropIps,
  "export-not-propagated": reschedule("ServiceExport", placeExport),
  "import-not-propagated": reschedule("ServiceImport", placeImport),
  "crd-missing": placeCrd,
  "orphaned-objects": removeOrphans,
};

/** The change to the API that would mend a finding, where there is one that needs no further choice. */
export function repairFor(flow: Flow, finding: Finding): Repair | undefined {
  const repair = REPAIRERS[finding.code]?.(flow, finding);
  return repair?.operations.length ? repair : undefined;
}
