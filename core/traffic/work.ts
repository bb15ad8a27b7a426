import { z } from "zod";
import { ANNOTATION, LABEL } from "../objects/keys";
import { conditionOf, conditions, list, section } from "../objects/meta";
import { workFor } from "../plan/work";
import { onlyKeys } from "../util/collections";
import type { TrafficPlan } from "./plan";
import type { ProbePod } from "./pod";
import { hindered, type PodProgress, progressOf, refusedPod } from "./pod-status";

/** The Work that takes the Pod to a member with no route. */
export const probeWork = (cluster: string, pod: ProbePod) =>
  workFor(cluster, pod, {
    labels: onlyKeys(pod.metadata.labels, [LABEL.appManager, LABEL.probe]),
    annotations: onlyKeys(pod.metadata.annotations, [ANNOTATION.owner]),
  });

const workStatus = section({ conditions, manifestStatuses: list(z.object({ status: z.unknown().optional() })) });

/** Karmada copies the whole status of a Pod into its Work, and with it the termination message. */
export function progressOfWork(plan: TrafficPlan, raw: unknown): PodProgress {
  const status = workStatus.parse(raw);
  const applied = conditionOf({ status }, "Applied");
  const pod = status.manifestStatuses[0]?.status;
  if (pod) return progressOf(plan, pod);
  if (applied?.status === "False") return { result: refusedPod(applied.message ?? "") };
  return { ifLast: hindered("work", "") };
}
