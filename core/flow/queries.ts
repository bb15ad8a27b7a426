import { HUB, latest } from "../fleet/reader";
import { lacksApi } from "../objects/clusters";
import type { Cluster, ResourceBinding, Work } from "../objects/karmada";
import { ANNOTATION, DERIVED_PREFIX, LABEL } from "../objects/keys";
import type { Service } from "../objects/kubernetes";
import { clusterOfWork, manifestOf, scheduleFailure } from "../objects/works";
import { groupBy, uniqueBy } from "../util/collections";
import { memo } from "../util/memo";
import { nearestName } from "../util/nearest-name";
import type { Consumer, Flow, Link, Provider } from "./types";

const linksAmong = memo((consumers: Consumer[]) => ([] as Link[]).concat(...consumers.map(({ links }) => links)));

export const linksOf = (flow: Flow): Link[] => linksAmong(flow.consumers);

const linksByProvider = memo((consumers: Consumer[]) => groupBy(linksAmong(consumers), ({ provider }) => provider));

export const linksFrom = (flow: Flow, provider: Provider): Link[] =>
  linksByProvider(flow.consumers).get(provider) ?? [];

/** Each provider and consumer, once. */
export const membersOf = (flow: Flow): (Provider | Consumer)[] =>
  uniqueBy<Provider | Consumer>([...flow.consumers, ...flow.providers], ({ cluster }) => cluster);

/** A Work that Karmada has taken over keeps our annotation, and gains a binding's id. */
export const isFairleadWork = ({ metadata }: Work) =>
  ANNOTATION.owner in metadata.annotations && !(LABEL.bindingId in metadata.labels);

export const serviceWorkIn = (flow: Flow, cluster: string, name: string) =>
  worksIn(flow.works, cluster).find((work) => manifestOf(work, "Service")?.metadata.name === name);

export function namespaceIsMissing({ facts, declaration }: Flow, cluster: string): boolean {
  // Such a provider has the export in its namespace, which may not be the import's.
  if (declaration.plainHub && !declaration.consumers.includes(cluster)) return false;
  const holdsObjects =
    facts.ofService(cluster, "Service").items?.length || facts.ofService(cluster, "EndpointSlice").items?.length;
  return !holdsObjects && facts.inNamespace(cluster, "Namespace").items?.length === 0;
}

export const registeredClusters = ({ facts }: Flow) => latest(facts.inCluster(HUB, "Cluster")) ?? [];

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

export const hasNoRoute = ({ facts }: Flow, cluster: string) => facts.fleet.access(cluster).route === "none";

/** The object that takes Fairlead's annotations. */
export const annotated = ({ declaration: { mcs, serviceImport } }: Flow) => mcs ?? serviceImport;

/** The flow as the providers know it, where the exported Service has another name or namespace. */
export const atSource = (flow: Flow): Flow =>
  flow.sourceFacts === flow.facts ? flow : { ...flow, id: flow.sourceFacts.id, facts: flow.sourceFacts };

export const isOurService = (service: Service | null | undefined) =>
  Boolean(service && ANNOTATION.owner in service.metadata.annotations && !(LABEL.bindingId in service.metadata.labels));

const byCluster = memo((works: readonly Work[]) => groupBy(works, clusterOfWork));

export const worksIn = (works: readonly Work[] | undefined, cluster: string): readonly Work[] =>
  (works && byCluster(works).get(cluster)) ?? [];
