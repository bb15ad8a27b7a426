import { LABEL } from "@/core/objects/keys";
import { BY_NAME } from "@/core/traffic/plan";
import { queryPath } from "@/server/kube/paths";
import { until } from "@/server/timing";

/** The Pods of traffic tests, as the apiserver has them. */
export const probePods = async (api, namespace) =>
  (await api.client.request("GET", queryPath("Pod", { namespace, labelSelector: LABEL.probe }, {}))).items;

export async function nextProbePod(api, namespace) {
  if (!(await until(async () => (await probePods(api, namespace)).length > 0, 60_000, 100)))
    throw new Error(`No Pod of a traffic test came to ${namespace}.`);
  return (await probePods(api, namespace))[0];
}

/** Where no container can run, this writes the state that a kubelet would. Returns the Pod. */
export async function setProbeState(api, namespace, stateOf) {
  const pod = await nextProbePod(api, namespace);
  const [{ name, image, args }] = pod.spec.containers;
  const containerStatuses = [{ name, image, imageID: "", ready: false, restartCount: 0, state: stateOf(args) }];
  await api.patch("Pod", namespace, pod.metadata.name, { status: { phase: "Running", containerStatuses } }, "status");
  return pod;
}

/** The state of a container that found the name right, and had the same outcome from every connection. */
export const reporting =
  (outcome) =>
  ([, , ...targets]) => {
    const lines = Array.from({ length: targets.length / 2 }, (_, index) => `${index} ${outcome} 4\n`);
    const clusterIP = targets[0] === BY_NAME ? "10.96.0.10" : targets[0];
    return { terminated: { exitCode: 0, message: `dns resolved 2 ${clusterIP}\n${lines.join("")}end\n` } };
  };
