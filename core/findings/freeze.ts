import { partition } from "es-toolkit";
import { controllerLease } from "../flow/controller";
import type { Flow, Provider } from "../flow/types";
import { changedAt } from "../objects/meta";
import { hasReady, sameReadyEndpoints } from "../objects/slices";
import type { Freeze } from "./catalogue/freezing";

/** The provider's slices that Karmada does not hold as they are now. */
const uncollected = ({ sources = [], collected = [] }: Provider) =>
  sources.filter((source) => {
    const held = collected.find(({ slice }) => slice.metadata.name === source.metadata.name)?.slice;
    return held ? !sameReadyEndpoints(source, held) : hasReady(source);
  });

/** Whether the provider's Works were seen to hold its slices as they are now. */
export const hasCurrentWorks = (provider: Provider) =>
  provider.verified && provider.collected !== undefined && uncollected(provider).length === 0;

/** Compares a provider whose collection has stopped with the service's others, to tell which parts of Karmada fit. */
export function freezeOf({ facts, providers }: Flow, provider: Provider, gated: boolean): Freeze {
  const comparable = providers.filter(
    (other) =>
      other !== provider && other.verified && other.collected && (other.ready || uncollected(other).length > 0),
  );
  const [frozen, current] = partition(comparable, (other) => uncollected(other).length > 0);
  const missedAt = Math.min(...uncollected(provider).map((source) => changedAt(source) ?? Infinity));
  // An agent's work says nothing about the controller manager, which collects from the clusters in Push mode.
  const isPull = ({ record }: Provider) => record?.spec.syncMode === "Pull";
  const witnesses = current.filter((other) => isPull(provider) || !isPull(other));
  return {
    pull: isPull(provider),
    gated,
    managerUp: controllerLease(facts).held,
    alsoFrozen: frozen.map(({ cluster }) => cluster),
    current: current.map(({ cluster }) => cluster),
    othersAdvanced: witnesses.some(({ sources = [] }) =>
      sources.some((source) => hasReady(source) && (changedAt(source) ?? -Infinity) > missedAt),
    ),
  };
}
