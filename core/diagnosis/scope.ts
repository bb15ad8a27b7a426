import { readyBackends, reportedReadyReplicas } from "../flow/backends";
import { engineStatus } from "../flow/engine-status";
import type { Consumer, Flow, Link } from "../flow/types";
import { createdAt } from "../objects/meta";

/** Names a cluster, and says who feels a fault in it: itself as a consumer, everyone if it provides. */
export function atMember(flow: Flow, cluster: string) {
  const provides = flow.declaration.providers.includes(cluster);
  return { cluster, providers: provides ? [cluster] : undefined, consumers: provides ? undefined : [cluster] };
}

/** A cluster that is a provider only because the list is empty, that runs nothing and consumes nothing. */
export function isBystander(flow: Flow, cluster: string): boolean {
  const { allProviders, consumers } = flow.declaration;
  const provider = flow.providers.find((each) => each.cluster === cluster);
  if (!allProviders || !provider || consumers.includes(cluster)) return false;
  return !readyBackends(flow, provider) && reportedReadyReplicas(flow, cluster) === 0;
}

/** No gap is older than the declaration. */
export function declaredAt({ declaration: { mcs, serviceExport, serviceImport } }: Flow): number | undefined {
  const times = [mcs, serviceExport, serviceImport].flatMap((object) => createdAt(object) ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}

export const isSyncing = (flow: Flow) =>
  flow.declaration.optedIn && !flow.declaration.deleting && engineStatus(flow).running === true;

export const wantsGateway = ({ declaration: { mode, optedIn, deleting } }: Flow) =>
  mode === "load-balancer" && optedIn && !deleting;

export const isWhole = ({ missing, stale }: Link) => missing.length + stale.length === 0;

export const gapKeys = ({ provider, consumer, missing, stale }: Link) =>
  [...missing, ...stale].map(({ key }) => `${provider.cluster}>${consumer} ${key}`);

/** Our engine writes straight to this member, which is out of sight, so Karmada's objects do not tell what it has. */
export const mayBeSynced = (flow: Flow, { unreadable }: Pick<Consumer, "unreadable">) =>
  unreadable !== undefined && unreadable.why !== "no-route" && flow.declaration.optedIn;
