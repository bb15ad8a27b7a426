import type { HistoryEntry } from "../api/types";
import { parseServiceKey } from "../fleet/service-id";
import { serviceTopic } from "../fleet/topics";
import type { Happenings } from "./entries";

export interface HistoryFilters {
  namespace?: string;
  /** `namespace/name`, or a part of that. */
  service?: string;
  cluster?: string;
  /** The key of a problem. */
  problem?: string;
  type?: HistoryEntry["type"];
}

/** What concerns the filters. Gaps always do, as they hide anything. */
export function narrow(
  happenings: Happenings,
  { namespace, service, cluster, problem }: HistoryFilters,
  isIn: (service: string, cluster: string) => boolean,
): Happenings {
  const wanted = service?.trim().toLowerCase();
  const byName = Boolean(namespace || wanted);
  const passes = (key: string) => {
    const id = parseServiceKey(key);
    return (!namespace || id.namespace === namespace) && serviceTopic(id).includes(wanted ?? "");
  };
  const episodes = happenings.episodes.flatMap((episode) => {
    const isElsewhere = cluster !== undefined && episode.cluster !== cluster;
    const spells = episode.spells.filter(
      (spell) => passes(spell.service) && (!isElsewhere || spell.consumers.includes(cluster)),
    );
    // An outage of the control plane concerns every cluster, even before a service feels it.
    const needsService = byName || (isElsewhere && !(episode.isOutage && !episode.cluster));
    return (problem && episode.key !== problem) || (needsService && spells.length === 0) ? [] : { ...episode, spells };
  });
  const keys = new Set(episodes.map(({ key }) => key));
  const touched = new Set(episodes.flatMap(({ spells }) => spells.map((spell) => spell.service)));
  const concerns = (each: string, target?: string) =>
    passes(each) && (!problem || touched.has(each)) && (!cluster || target === cluster || isIn(each, cluster));
  return {
    ...happenings,
    tests: happenings.tests.filter((test) => concerns(test.service)),
    episodes,
    turns: happenings.turns.filter(
      (turn) => keys.has(turn.problem) || (!byName && !problem && (!cluster || turn.cluster === cluster)),
    ),
    changes: happenings.changes.flatMap((change) => {
      const services = change.services.filter((each) => concerns(each, change.target));
      return services.length > 0 ? { ...change, services } : [];
    }),
  };
}
