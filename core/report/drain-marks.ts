import { countBy } from "es-toolkit";
import type { DrainMark } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
import { drainProgress } from "../drain/progress";
import { msg } from "../language/text";
import { sentences } from "../language/words";
import { groupBy, sortedUnique } from "../util/collections";
import { memo } from "../util/memo";
import { isoTime } from "../util/time";

const drainsIn = memo(({ flow }: Diagnosis) =>
  flow.declaration.drains.all.map((drain) => {
    const { outcome, blind } = drainProgress(flow, drain.cluster);
    const effect = outcome === "done" ? "out" : outcome === "written" || blind ? "unconfirmed" : "inUse";
    return { ...drain, state: drain.inForce ? effect : "undone" };
  }),
);

/** Each cluster that has a drain on record. It says how far the cluster is really out, as people upgrade it on that word. */
export const drainMarks = memo((diagnoses: readonly Diagnosis[]): DrainMark[] => {
  const drains = diagnoses.flatMap((each) => (each.flow.declaration.drains.all.length > 0 ? drainsIn(each) : []));
  const byCluster = groupBy(drains, ({ cluster }) => cluster);
  return sortedUnique(byCluster.keys()).map((cluster) => {
    const own = byCluster.get(cluster) ?? [];
    const { inUse = 0, unconfirmed = 0, undone = 0 } = countBy(own, ({ state }) => state);
    const services = own.length - undone;
    const provides = diagnoses.filter(({ flow }) => flow.declaration.providers.includes(cluster)).length;
    return {
      cluster,
      by: sortedUnique(own.map(({ by }) => by)),
      at: isoTime(Math.min(...own.map(({ at }) => Date.parse(at)))) as string,
      services,
      inUse,
      unconfirmed,
      undone,
      provides,
      headline:
        services > 0
          ? msg("{cluster} is drained from {count, plural, one {# service} other {# services}}.", {
              cluster,
              count: services,
            })
          : msg("The drain of {cluster} was undone.", { cluster }),
      detail: sentences(
        inUse > 0 &&
          msg("{count, plural, one {# of them still uses} other {# of them still use}} its endpoints.", {
            count: inUse,
          }),
        unconfirmed > 0 && msg("{count} of them could not be checked.", { count: unconfirmed }),
        provides > 0 &&
          msg("It still provides {count, plural, one {# service} other {# services}}.", { count: provides }),
      ),
    };
  });
});
