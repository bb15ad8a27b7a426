import { createHash } from "node:crypto";
import type { Consumer, Flow } from "@/core/flow/types";
import { msg } from "@/core/language/text";
import { ownerOf } from "@/core/plan/ownership";
import { planTraffic, type TrafficPlan } from "@/core/traffic/plan";
import { type PodSettings, probePod, serviceSelecting } from "@/core/traffic/pod";
import { describePlan, notesOnPlan } from "@/core/traffic/preview";
import type { ProbePreview } from "@/core/traffic/request";
import { probeWork } from "@/core/traffic/work";
import { toYaml } from "../change/yaml";
import { ExpectedError } from "../expected-error";
import type { Carrier } from "./carrier";

/** One consumer's part of a test, ready to be run. */
export interface Probe {
  plan: TrafficPlan;
  carrier: Carrier;
  manifest: { metadata: { name: string } };
  preview: ProbePreview;
}

/**
 * Makes every read that a probe needs, so that the caller can wait for them. Returns why nothing can be tested, or the
 * step that is left once the way to the consumer is known.
 */
export function draftProbe(flow: Flow, consumer: Consumer, settings: Omit<PodSettings, "owner">) {
  const { cluster } = consumer;
  const plan = planTraffic(flow, consumer);
  if ("refusal" in plan) return new ExpectedError(plan.refusal);
  const pod = probePod(flow, plan, { ...settings, owner: ownerOf(flow).owner ?? "" });
  const selecting = serviceSelecting(flow, cluster, pod.metadata.labels);
  if (selecting)
    return new ExpectedError(
      msg("The Service {name} in {cluster} would select the test's Pod, and send calls to it.", {
        name: selecting.metadata.name,
        cluster,
      }),
      { nextStep: msg("Give that Service a selector that only its own Pods match.") },
    );
  const notes = notesOnPlan(flow, plan);
  return (carrier: Carrier): Probe => {
    const byWork = carrier.kind === "Work";
    const manifest = byWork ? probeWork(cluster, pod) : pod;
    const yaml = toYaml(manifest);
    const preview = {
      cluster,
      summary: describePlan(plan),
      notes: byWork
        ? [msg("No route leads to {cluster}, so a Work takes the Pod there.", { cluster }), ...notes]
        : notes,
      yaml,
      signature: createHash("sha256").update(yaml).digest("hex"),
    };
    return { plan, carrier, manifest, preview };
  };
}
