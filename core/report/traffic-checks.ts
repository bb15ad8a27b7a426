import type { TrafficCheck } from "../api/types";
import { msg, type Text } from "../language/text";

export function checkTitle({ step, provider }: Pick<TrafficCheck, "step" | "provider">): Text {
  if (step === "endpoint") return msg("Pod in {provider}", { provider });
  return step === "name" ? msg("Name") : msg("Cluster IP");
}
