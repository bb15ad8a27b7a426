import { uniqBy } from "es-toolkit";
import { HUB, latest } from "../fleet/reader";
import type { Consumer, Flow, Provider } from "./types";

/** Each provider and consumer, once. */
export const membersOf = (flow: Flow): (Provider | Consumer)[] =>
  uniqBy([...flow.consumers, ...flow.providers], ({ cluster }) => cluster);

export const registeredClusters = ({ facts }: Flow) => latest(facts.inCluster(HUB, "Cluster")) ?? [];

export const hasNoRoute = ({ facts }: Flow, cluster: string) => facts.fleet.access(cluster).route === "none";

export function namespaceIsMissing({ facts }: Flow, cluster: string): boolean {
  const holdsObjects =
    facts.ofService(cluster, "Service").items?.length || facts.ofService(cluster, "EndpointSlice").items?.length;
  return !holdsObjects && facts.inNamespace(cluster, "Namespace").items?.length === 0;
}

/** The member's namespace, while it is being deleted. */
export const terminatingNamespace = ({ facts }: Flow, cluster: string) =>
  facts
    .inNamespace(cluster, "Namespace")
    .items?.find(({ metadata, status }) => metadata.deletionTimestamp || status?.phase === "Terminating");
