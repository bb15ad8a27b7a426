import type { State } from "../api/types";
import type { Health } from "../findings/standing";
import { msg, type Text } from "../language/text";

export const STATE_OF_HEALTH: Record<Health, State> = {
  broken: "failed",
  degraded: "warning",
  unknown: "unknown",
  healthy: "passed",
};

export const HEALTH_WORDS: Record<Health, Text> = {
  broken: msg("broken"),
  degraded: msg("degraded"),
  unknown: msg("unknown"),
  healthy: msg("healthy"),
};
