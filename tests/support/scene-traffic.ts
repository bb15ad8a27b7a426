import { HUB } from "@/core/fleet/reader";
import { eventOf } from "@/core/traffic/event";
import { planTraffic } from "@/core/traffic/plan";
import { readReport } from "@/core/traffic/script";
import { NOW } from "./scene";

let serial = 0;

/** The scene's Services have no cluster IP, which an apiserver would have given them. */
export function withClusterIps(scene) {
  for (const cluster of scene.clusters)
    for (const { spec } of scene.find(cluster, "Service")) spec.clusterIP ??= "10.96.0.10";
  return scene;
}

export function planIn(scene, consumer = "b") {
  const { flow } = withClusterIps(scene).diagnose();
  return planTraffic(
    flow,
    flow.consumers.find(({ cluster }) => cluster === consumer),
  );
}

/** A termination message. `fails` gives the outcome for a provider, an address or `front`, which is the cluster IP. */
export const messageFor = ({ attempts }, { dns = "resolved 2 10.96.0.10", ...fails } = {}) =>
  [
    `dns ${dns}`,
    ...attempts.map(
      ({ provider = "front", address }, index) => `${index} ${fails[address] ?? fails[provider] ?? "answered"} 1`,
    ),
    "end",
  ].join("\n");

/** Adds the Event of a test that is made of the scene as it is now. `observed` takes the place of what the Pod found. */
export function tested(scene, fails, { consumer = "b", at = NOW, observed } = {}) {
  const plan = planIn(scene, consumer);
  const test = {
    version: 1,
    consumer,
    by: "on-call",
    ...plan.circumstances,
    ...readReport(plan, messageFor(plan, fails)),
    ...observed,
  };
  const { metadata, ...event } = eventOf(scene.diagnose().flow, test, at);
  return scene.add(HUB, {
    ...event,
    kind: "TrafficEvent",
    metadata: { ...metadata, name: metadata.generateName + ++serial, creationTimestamp: new Date(at).toISOString() },
  });
}
