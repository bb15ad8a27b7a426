import { z } from "zod";
import { conditionOf, conditions, list, optional, section, text } from "../objects/meta";
import { MESH_SIDECARS } from "../objects/pods";
import type { TrafficPlan } from "./plan";
import { PROBE_CONTAINER } from "./pod";
import type { Observed, Obstacle } from "./record";
import { readReport } from "./script";

const explained = z.object({ reason: text, message: text });
const containers = list(
  z.object({ name: z.string(), state: section({ waiting: optional(explained), terminated: optional(explained) }) }),
);
const podStatus = section({
  ...explained.shape,
  phase: text,
  conditions,
  containerStatuses: containers,
  initContainerStatuses: containers,
});

const IMAGE_FAULT = /Image|RegistryUnavailable|SignatureValidationFailed/;
const START_FAULT = /^(Create|Run)Container|CrashLoopBackOff/;
const MOST_QUOTED = 400;

export const hindered = (why: Obstacle["why"], detail: string): Observed => ({
  obstacle: { why, detail: detail.trim().slice(0, MOST_QUOTED) },
  connections: [],
});

/** Why a member would not create the Pod, by its own message. */
export const refusedPod = (message: string) =>
  hindered(/(exceeded|failed|unknown for) quota/.test(message) ? "quota" : "admission", message);

const quote = ({ reason, message }: z.output<typeof explained>) => [reason, message?.trim()].filter(Boolean).join(": ");

/** How far the Pod has got. `ifLast` is the result if it gets no further. */
export type PodProgress = { result: Observed } | { ifLast: Observed };

/** Reads the state of the container and not the Pod's phase, because a sidecar can keep the Pod running for ever. */
export function progressOf(plan: TrafficPlan, raw: unknown): PodProgress {
  const status = podStatus.parse(raw);
  const all = [...status.initContainerStatuses, ...status.containerStatuses];
  const own = status.containerStatuses.find(({ name }) => name === PROBE_CONTAINER)?.state;
  const report = own?.terminated && readReport(plan, own.terminated.message ?? "");
  if (report) return { result: { ...report, sidecar: all.find(({ name }) => MESH_SIDECARS.has(name))?.name } };
  // A Pod that was evicted or ran out of time says so itself, and its container only that it was killed.
  if (status.phase === "Failed" && status.reason) return { result: hindered("pod", quote(status)) };
  if (own?.terminated) {
    const complaint = /^error (.*)/m.exec(own.terminated.message ?? "")?.[1];
    return { result: hindered("pod", complaint ?? quote(own.terminated)) };
  }
  // An ordinary sidecar that cannot start does not keep ours from running.
  const waits = [...status.initContainerStatuses.map(({ state }) => state.waiting), own?.waiting];
  for (const waiting of waits) {
    if (waiting && IMAGE_FAULT.test(waiting.reason ?? "")) return { result: hindered("image", quote(waiting)) };
    if (waiting && START_FAULT.test(waiting.reason ?? "")) return { result: hindered("pod", quote(waiting)) };
  }
  const scheduled = conditionOf({ status }, "PodScheduled");
  if (scheduled?.reason === "Unschedulable") return { result: hindered("node", quote(scheduled)) };
  const isPlaced = scheduled?.status === "True" || all.length > 0 || status.phase === "Running";
  return { ifLast: isPlaced ? hindered("time", quote(own?.waiting ?? {})) : hindered("node", quote(scheduled ?? {})) };
}
