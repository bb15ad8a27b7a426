import type { ServiceReport } from "../api/types";
import type { Flow } from "../flow/types";
import { clusterChanges } from "../form/merge";
import { msg, type Text } from "../language/text";
import { listed, sentences } from "../language/words";
import { mechanismOf } from "../mechanisms";
import { isKnownNotReady } from "../objects/clusters";
import { groupBy, sortedUnique, sumKnown } from "../util/collections";

interface Roles {
  providers: { cluster: string; ready: number | null }[];
  consumers: { cluster: string }[];
}

const namesIn = (members: { cluster: string }[]) => members.map(({ cluster }) => cluster);

function endpointsOf(names: string[], { providers }: Roles): Text {
  const count = sumKnown(providers.filter(({ cluster }) => names.includes(cluster)).map(({ ready }) => ready));
  return count === null
    ? msg("the endpoints of {providers}", { providers: listed(names) })
    : msg("{count, plural, one {# endpoint} other {# endpoints}} of {providers}", { count, providers: listed(names) });
}

/** What each consumer gains and loses, by provider. Those that fare alike share their sentences. */
function consumerEffects(flow: Flow, outcome: ServiceReport): Text[] {
  const { copiesOwnSlices } = mechanismOf(flow).tracing;
  const consumes = (roles: Roles, cluster: string) => namesIn(roles.consumers).includes(cluster);
  // A cluster's own Pods stay behind its Service whatever its role, so they are neither gained nor lost.
  const feeders = (roles: Roles, cluster: string) =>
    consumes(roles, cluster) ? namesIn(roles.providers).filter((each) => copiesOwnSlices || each !== cluster) : [];
  const changes = sortedUnique(namesIn([...flow.consumers, ...outcome.consumers])).map((cluster) => ({
    cluster,
    was: consumes(flow, cluster),
    is: consumes(outcome, cluster),
    ...clusterChanges(feeders(flow, cluster), feeders(outcome, cluster)),
  }));
  return [...groupBy(changes, ({ cluster: _, ...change }) => JSON.stringify(change)).values()].flatMap((group) => {
    const [{ was, is, added, removed }] = group;
    const [clusters, count] = [listed(namesIn(group), 6), group.length];
    if (was === is && added.length + removed.length === 0) return [];
    return sentences(
      !was &&
        msg("{clusters} {count, plural, one {becomes a consumer} other {become consumers}}.", { clusters, count }),
      !is &&
        msg("{clusters} {count, plural, one {stops being a consumer} other {stop being consumers}}.", {
          clusters,
          count,
        }),
      added.length > 0 &&
        msg("{clusters} {count, plural, one {gains} other {each gain}} {endpoints}.", {
          clusters,
          count,
          endpoints: endpointsOf(added, outcome),
        }),
      removed.length > 0 &&
        msg("{clusters} {count, plural, one {loses} other {each lose}} {endpoints}.", {
          clusters,
          count,
          endpoints: endpointsOf(removed, flow),
        }),
    );
  });
}

/** Karmada takes the Service out of a cluster that has neither role. */
function serviceLosses(flow: Flow, outcome: ServiceReport): Text[] {
  const { removed } = clusterChanges(
    namesIn([...flow.providers, ...flow.consumers]),
    namesIn([...outcome.providers, ...outcome.consumers]),
  );
  return flow.declaration.mechanism === "cross-cluster" && removed.length > 0
    ? [
        msg("The Service is removed from {clusters}, so calls to it there will fail.", {
          clusters: listed(sortedUnique(removed), 6),
        }),
      ]
    : [];
}

/** Karmada withdraws an export's endpoints only once it has removed the export from the member. */
function lingering({ declaration, providers }: Flow, outcome: ServiceReport): Text[] {
  const down = providers.filter(
    ({ cluster, record }) => isKnownNotReady(record) && !namesIn(outcome.providers).includes(cluster),
  );
  return declaration.mechanism === "karmada-import" && down.length > 0
    ? [
        msg("Karmada cannot withdraw the endpoints of {clusters} while that is not ready, so they stay for now.", {
          clusters: listed(namesIn(down)),
        }),
      ]
    : [];
}

/** What an edit of the cluster lists does, given the service as it is and as it would be. */
export const effectsOfEdit = (flow: Flow, outcome: ServiceReport): Text[] => [
  ...consumerEffects(flow, outcome),
  ...serviceLosses(flow, outcome),
  ...lingering(flow, outcome),
];
