import type { KarmadaPart } from "../api/types";
import { msg, type Text } from "../language/text";

export const PART_NAMES: Record<KarmadaPart["part"], (cluster?: string) => Text> = {
  apiserver: () => "karmada-apiserver",
  "aggregated-apiserver": () => "karmada-aggregated-apiserver",
  "controller-manager": () => "karmada-controller-manager",
  scheduler: () => "karmada-scheduler",
  "feature-gate": () => msg("MultiClusterService feature gate"),
  agent: (cluster) => msg("karmada-agent of {cluster}", { cluster }),
};

export const STATE_OF_STATUS = { up: "passed", down: "failed", unknown: "unknown" } as const;

export function statusWord({ part, status }: Pick<KarmadaPart, "part" | "status">): Text {
  if (status === "unknown") return msg("unknown");
  if (part === "feature-gate") return status === "up" ? msg("on") : msg("off");
  return status === "up" ? msg("up") : msg("down");
}

export const worstStatus = (parts: Pick<KarmadaPart, "status">[]) =>
  (["down", "unknown"] as const).find((status) => parts.some((part) => part.status === status)) ?? "up";
