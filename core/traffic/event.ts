import type { Flow } from "../flow/types";
import { ANNOTATION, LABEL, TRAFFIC_REASON } from "../objects/keys";
import { KINDS } from "../objects/kinds";
import { outcomeOf } from "./faults";
import type { TrafficTest } from "./record";
import { verdictOfTest } from "./wording";

const MOST_IN_MESSAGE = 1000;

/**
 * A result as an Event of the service on the control plane. There every console and command finds it, the rights to it
 * go by namespace, Karmada sends it to no member, and the apiserver removes it by itself.
 */
export function eventOf({ id, declaration }: Flow, test: TrafficTest, at: number) {
  const time = new Date(at).toISOString();
  const { kind, namespace, name } = id;
  const uid = declaration.objects.find((object) => object.kind === kind)?.metadata.uid;
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: {
      generateName: `${name}.traffic-`,
      namespace,
      labels: { [LABEL.appManager]: "fairlead" },
      annotations: { [ANNOTATION.trafficTest]: JSON.stringify(test) },
    },
    involvedObject: { apiVersion: KINDS[kind].apiVersion, kind, namespace, name, uid },
    type: outcomeOf(test) === "passed" ? "Normal" : "Warning",
    reason: TRAFFIC_REASON,
    message: String(verdictOfTest(test)).slice(0, MOST_IN_MESSAGE),
    source: { component: "fairlead" },
    firstTimestamp: time,
    lastTimestamp: time,
    count: 1,
  };
}
