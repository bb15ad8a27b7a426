import type { Rule } from "../../findings/finding";
import { OVERLAP_RULES } from "./address-overlap";
import { CLUSTER_RULES } from "./clusters";
import { DELIVERY_RULES } from "./delivery";
import { DRAIN_RULES } from "./drains";
import { ENGINE_RULES } from "./engine";
import { LEFTOVER_RULES } from "./leftovers";
import { NETWORK_POLICY_RULES } from "./network-policies";
import { PORT_RULES } from "./ports";
import { PROXY_RULES } from "./proxy";
import { READINESS_RULES } from "./readiness";
import { TRAFFIC_RULES } from "./traffic";
import { USE_RULES } from "./use";
import { WORKLOAD_RULES } from "./workloads";

/** The rules that hold for every mechanism. Their order does not matter, as findings are sorted by the harm they do. */
export const SHARED_RULES: Rule[] = [
  ...CLUSTER_RULES,
  ...DRAIN_RULES,
  ...WORKLOAD_RULES,
  ...READINESS_RULES,
  ...PORT_RULES,
  ...DELIVERY_RULES,
  ...LEFTOVER_RULES,
  ...USE_RULES,
  ...PROXY_RULES,
  ...OVERLAP_RULES,
  ...NETWORK_POLICY_RULES,
  ...TRAFFIC_RULES,
  ...ENGINE_RULES,
];
