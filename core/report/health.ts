import type { State } from "../api/types";
import type { Diagnosis } from "../diagnosis/diagnose";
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

/** Nothing is green until the service's lists have arrived, because any of them may show a fault. */
export const provenState = <S extends State>({ awaitsFirstRead }: Diagnosis, state: S) =>
  awaitsFirstRead && state === "passed" ? "unknown" : state;
