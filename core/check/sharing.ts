import { difference, uniqBy } from "es-toolkit";
import type { CheckCode } from "../findings/catalogue/manifests";
import { isPlainHub } from "../fleet/hub";
import { HUB } from "../fleet/reader";
import { type ServiceId, serviceKey } from "../fleet/service-id";
import { NAMING, SERVICE_KINDS, serviceKindDeclaredBy } from "../fleet/service-kinds";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { type Clusters, clustersFrom } from "../form/service-form";
import type { Text } from "../language/text";
import { typeOf } from "../mechanisms/common/mcs-declaration";
import type { MultiClusterService, ServiceExport, ServiceImport } from "../objects/karmada";
import { ANNOTATION } from "../objects/keys";
import { isPolicy } from "../objects/kinds";
import type { Service } from "../objects/kubernetes";
import type { Policy } from "../objects/policies";
import { selectsPods } from "../objects/selectors";
import { affinitiesOf, placesIn, selectorKeys } from "../placement/clusters";
import { type Details, findingAt, type ManifestFinding } from "./finding";
import type { Inventory } from "./inventory";
import type { Located, Manifest } from "./manifest";

/** One multi-cluster service that the files declare or touch, with its objects as they would be. */
export interface Sharing {
  id: ServiceId;
  /** The object in the files by which it was found. */
  anchor: Located;
  inventory: Inventory;
  mcs?: Manifest<MultiClusterService>;
  serviceExport?: Manifest<ServiceExport>;
  serviceImport?: Manifest<ServiceImport>;
  service?: Manifest<Service>;
  /** It is for a hub without Karmada, which has no policies. Without a fleet, its annotation tells. */
  isPlain: boolean;
}

export type SharingRule = (sharing: Sharing) => ManifestFinding[];

/** A finding at the object that has to change. Where that is not in the files, it stands at the one that is. */
export const findingIn = (
  { anchor }: Sharing,
  at: Manifest<unknown> | undefined,
  code: CheckCode,
  summary: Text,
  details: Details = {},
) => findingAt(at?.source ?? anchor.source, code, summary, { ...details, path: at?.source && details.path });

export const titleOf = ({ kind, name }: Manifest<unknown>) => `${kind} ${name}`;

function sharingOf(id: ServiceId, anchor: Located, all: Inventory): Sharing {
  const inventory = all.near(anchor.source.file);
  const own = <K extends "MultiClusterService" | "ServiceExport" | "ServiceImport">(kind: K) =>
    NAMING[id.kind].declaringKinds.includes(kind) ? inventory.named(kind, id) : undefined;
  const serviceImport = own("ServiceImport");
  return {
    id,
    anchor,
    inventory,
    mcs: own("MultiClusterService"),
    serviceExport: own("ServiceExport"),
    serviceImport,
    service: inventory.named("Service", id),
    isPlain: inventory.fleet
      ? isPlainHub(inventory.fleet)
      : ANNOTATION.consumers in (serviceImport?.object?.metadata.annotations ?? {}),
  };
}

/** The names of the Services whose sharing an object could alter. */
function namesTouchedBy({ kind, namespace, name, object, pods }: Located, inventory: Inventory) {
  if (kind === "Service") return [{ namespace, name }];
  if (pods) {
    const before = inventory
      .withoutFiles()
      .workloads(namespace)
      .find((each) => each.kind === kind && each.name === name)?.pods;
    const selects = (service: Service) =>
      [pods, before].some((each) => each && selectsPods(service, each.metadata.labels));
    return inventory.all("Service", namespace).filter((each) => each.object && selects(each.object));
  }
  if (!isPolicy(object)) return [];
  // A policy that stops selecting a service alters it too.
  const before = inventory.withoutFiles().named(object.kind, { namespace, name })?.object;
  return [object, before]
    .flatMap((policy) => policy?.spec.resourceSelectors ?? [])
    .filter((selector) => selector.kind === "Service" || serviceKindDeclaredBy(selector.kind))
    .flatMap(({ namespace: where = namespace, name }) =>
      !where ? [] : name ? { namespace: where, name } : inventory.all("Service", where),
    );
}

/** The services that the files declare, and those of the fleet whose Service, workload or policy they hold. */
export function sharingsIn(manifests: Located[], inventory: Inventory): Sharing[] {
  const declared = uniqBy(
    manifests.flatMap((anchor) => {
      const kind = serviceKindDeclaredBy(anchor.kind);
      return kind ? sharingOf({ kind, namespace: anchor.namespace, name: anchor.name }, anchor, inventory) : [];
    }),
    ({ id, mcs, serviceExport, serviceImport }) =>
      [serviceKey(id), ...[mcs, serviceExport, serviceImport].map((each) => each?.source?.file)].join(),
  );
  if (!inventory.fleet) return declared;
  const known = new Set(declared.map(({ id }) => serviceKey(id)));
  const touched = manifests
    .flatMap((anchor) =>
      namesTouchedBy(anchor, inventory).flatMap(({ namespace, name }) =>
        SERVICE_KINDS.map((kind) => ({ id: { kind, namespace, name }, anchor })),
      ),
    )
    .filter(({ id }) => !known.has(serviceKey(id)));
  return [
    ...declared,
    ...uniqBy(touched, ({ id }) => serviceKey(id))
      .map(({ id, anchor }) => sharingOf(id, anchor, inventory))
      .filter(({ mcs, serviceExport, serviceImport }) => mcs ?? serviceExport ?? serviceImport),
  ];
}

/** A MultiClusterService of type CrossCluster places its Service by itself, and takes it from any policy. */
export const isPlacedByMcs = ({ inventory, id }: Sharing) =>
  typeOf(inventory.named("MultiClusterService", id)?.object) === "CrossCluster";

/** The policy that would place an object of the service. */
export const policyOf = ({ inventory }: Sharing, manifest: Manifest | undefined) =>
  manifest?.object && inventory.policyFor(manifest.object);

/** The clusters that a policy means, with names that no cluster has. Undefined where only the fleet could tell. */
export function clustersOf({ inventory: { fleet } }: Sharing, policy: Policy | undefined): Clusters | undefined {
  if (!policy) return undefined;
  const { placement } = policy.spec;
  const [affinity] = affinitiesOf(placement);
  const { clusterNames = [], exclude = [] } = affinity ?? {};
  const isByName = selectorKeys(affinity).length === 0;
  if (isByName && clusterNames.length > 0) return difference(clusterNames, exclude);
  if (isByName && exclude.length === 0) return "all";
  return fleet
    ?.read(HUB, "Cluster", CLUSTER_TOPIC)
    .items?.filter((record) => placesIn(placement, record))
    .map(({ metadata }) => metadata.name);
}

/** The providers that the service asks for. */
export function providersOf(sharing: Sharing): Clusters | undefined {
  const listed = sharing.mcs?.object?.spec.providerClusters;
  return listed
    ? clustersFrom(listed.map(({ name }) => name))
    : clustersOf(sharing, policyOf(sharing, sharing.serviceExport)?.object);
}
