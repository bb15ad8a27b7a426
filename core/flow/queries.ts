import { HUB, latest } from "../fleet/reader";
import type { Work } from "../objects/karmada";
import { ANNOTATION, LABEL } from "../objects/keys";
import { clusterOfWork, manifestOf } from "../objects/works";
import { uniqueBy } from "../util/collections";
import type { Consumer, Flow, Link, Provider } from "./types";

export const linksOf = (flow: Flow): Link[] => flow.consumers.flatMap(({ links }) => links);

/** Each provider and consumer, once. */
export const membersOf = (flow: Flow): (Provider | Consumer)[] =>
  uniqueBy<Provider | Consumer>([...flow.consumers, ...flow.providers], ({ cluster }) => cluster);

/** A Work that Karmada has taken over keeps our annotation, and gains a binding's id. */
export const isFairleadWork = ({ metadata }: Work) =>
  ANNOTATION.owner in metadata.annotations && !(LABEL.bindingId in metadata.labels);

export const serviceWorkIn = (flow: Flow, cluster: string, name: string) =>
  flow.works?.find((work) => clusterOfWork(work) === cluster && manifestOf(work, "Service")?.metadata.name === name);

export function namespaceIsMissing({ facts }: Flow, cluster: string): boolean {
  const holdsObjects =
    facts.ofService(cluster, "Service").items?.length || facts.ofService(cluster, "EndpointSlice").items?.length;
  return !holdsObjects && facts.inNamespace(cluster, "Namespace").items?.length === 0;
}

export const registeredClusters = ({ facts }: Flow) => latest(facts.inCluster(HUB, "Cluster")) ?? [];
