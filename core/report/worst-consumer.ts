import type { ConsumerSummary, State } from "../api/types";
import { HEALTHS } from "../findings/standing";

const URGENCY: Record<State, number> = { failed: 0, warning: 1, unknown: 2, waiting: 3, passed: 3 };

type Ranked = Pick<ConsumerSummary, "health" | "state" | "live">;

export const worstConsumersFirst = <T extends Ranked>(consumers: readonly T[]): T[] =>
  consumers.toSorted(
    (a, b) =>
      HEALTHS.indexOf(a.health) - HEALTHS.indexOf(b.health) ||
      URGENCY[a.state] - URGENCY[b.state] ||
      // The counts of healthy consumers change with every Pod, and the choice must not change with them.
      (a.state === "failed" ? (a.live ?? 0) - (b.live ?? 0) : 0),
  );

/** The consumer that stands for the service, in the list and on its page. */
export const worstConsumer = <T extends Ranked>(consumers: readonly T[]): T | undefined =>
  worstConsumersFirst(consumers)[0];
