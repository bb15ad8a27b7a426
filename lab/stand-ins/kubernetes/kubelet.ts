import { podAddress } from "../../shapes/cluster";
import { podStatus } from "../../shapes/kubernetes";
import { annotationOf, isLive } from "../resource";
import { type Controller, updateStatus } from "../writes";

/** If this is "true" on a workload's Pod template, its Pods never become ready. */
export const CRASHES = "lab.fairlead.dev/crashes";

/**
 * Gives each new Pod of a workload an address and its readiness. Nothing runs, and nothing may connect to the address.
 */
export const startPods: Controller = (world) =>
  world.members.flatMap((cluster, index) => {
    const pods = world.all(cluster, "Pod");
    const taken = new Set(pods.map(({ status }) => status?.podIP));
    return pods
      .filter((pod) => isLive(pod) && pod.metadata.ownerReferences && !pod.status?.podIP)
      .flatMap((pod) => {
        // The address comes from the resourceVersion, which only rises, so a recreated Pod gets a new address.
        let serial = Number(pod.metadata.resourceVersion);
        while (taken.has(podAddress(index, serial))) serial++;
        const status = podStatus(podAddress(index, serial), annotationOf(pod, CRASHES) !== "true");
        taken.add(status.podIP);
        return updateStatus(cluster, pod, { ...pod, status });
      });
  });
