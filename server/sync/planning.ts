import { factsOf } from "@/core/fleet/facts";
import type { FleetReader } from "@/core/fleet/reader";
import type { ServiceId } from "@/core/fleet/service-id";
import { planSync } from "@/core/plan/plan";
import type { PlanOptions } from "@/core/plan/types";
import { trace } from "@/core/trace/trace";

export function planFor(fleet: FleetReader, id: ServiceId, now: number, options: PlanOptions) {
  const flow = trace(factsOf(fleet, id, now));
  return { flow, plan: planSync(flow, options) };
}
