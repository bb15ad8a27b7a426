import { fileURLToPath } from "node:url";
import { ANNOTATION, LABEL, SLICE_MANAGER } from "@/core/objects/keys";
import type { Api } from "@/lab/api";
import { startFairlead } from "@/lab/fairlead";
import type { Supervisor } from "@/lab/processes/supervisor";
import { multiClusterService, targets } from "@/lab/shapes/karmada";
import { service } from "@/lab/shapes/kubernetes";
import type { ConnectOptions } from "@/server/fleet/routes";
import { until } from "@/server/timing";
import { Course, forEachService } from "./course";

/** A control plane with one provider and one consumer. */
export interface Bed {
  hub: Api;
  provider: { name: string; api: Api };
  consumer: { name: string; api: Api };
  connect: ConnectOptions;
  processes: Supervisor;
  makeNamespace(name: string): Promise<void>;
}

export async function layCourse({ provider, consumer, makeNamespace }: Bed, namespace: string): Promise<Course> {
  await makeNamespace(namespace);
  const course = new Course(namespace, provider.api, consumer.api);
  await forEachService((name) => provider.api.put(course.sliceOf(name)));
  return course;
}

export async function floorCourse(bed: Bed, namespace: string): Promise<Course> {
  const course = await layCourse(bed, namespace);
  await forEachService((name) => {
    const copy = course.sliceOf(name, `copy-${name}`);
    return bed.consumer.api.put({
      ...copy,
      metadata: { ...copy.metadata, labels: { ...copy.metadata.labels, [LABEL.sliceManager]: SLICE_MANAGER.dispatch } },
    });
  });
  return course;
}

export async function startFloor({ processes, connect, provider, consumer }: Bed, { namespace }: Course) {
  const name = `floor-${Date.now()}`;
  const script = fileURLToPath(new URL("floor.ts", import.meta.url));
  processes.start(name, process.execPath, [
    "--import",
    "tsx",
    script,
    JSON.stringify({ connect, namespace, provider: provider.name, consumer: consumer.name }),
  ]);
  if (!(await until(() => processes.log(name).includes("Watching"), 30_000)))
    throw new Error(`The floor did not start: ${processes.log(name)}`);
  return { stop: () => processes.stop(name) };
}

export const startEngine = ({ processes, connect: { kubeconfig, context, members = {} } }: Bed) =>
  startFairlead(processes, [
    "sync",
    "--watch",
    ...(kubeconfig ? ["--kubeconfig", kubeconfig] : []),
    ...(context ? ["--context", context] : []),
    ...Object.entries(members).flatMap((pair) => ["--member", pair.join("=")]),
  ]);

/** MultiClusterServices, for our engine if they opt in, and otherwise for Karmada. */
export async function declare(bed: Bed, { namespace }: Course, optIn: boolean): Promise<void> {
  await forEachService(async (name) => {
    const mcs = multiClusterService(
      { namespace, name },
      { providerClusters: targets([bed.provider.name]), consumerClusters: targets([bed.consumer.name]) },
      false,
    );
    await bed.hub.put(service({ namespace, name }, { selector: undefined }));
    await bed.hub.put({
      ...mcs,
      metadata: { ...mcs.metadata, annotations: optIn ? { [ANNOTATION.sync]: "true" } : {} },
    });
  });
}
