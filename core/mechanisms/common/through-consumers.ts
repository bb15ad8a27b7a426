import type { Standing } from "../../findings/standing";
import type { Flow, Supply } from "../../flow/types";
import { msg, type Text } from "../../language/text";

// For the mechanisms whose clients are in the consumers.

/** Each consumer is judged by its own supply, so the service as a whole only needs to have a consumer. */
export const supplyThroughConsumers = ({ consumers }: Flow): Supply | undefined =>
  consumers.length > 0 ? "live" : undefined;

export function reachesNoCluster(_: Flow, { health, starting }: Partial<Standing>): Text {
  if (starting) return msg("This service is new, and has not reached a cluster yet.");
  return health === "broken"
    ? msg("This service reaches no cluster.")
    : msg("It is not known which clusters this service reaches.");
}
