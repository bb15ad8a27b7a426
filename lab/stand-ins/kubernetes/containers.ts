import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, linkSync, mkdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ProbePod } from "@/core/traffic/pod";
import { objectPath } from "@/server/kube/paths";
import { type Api, ignore404 } from "../../api";
import type { Supervisor } from "../../processes/supervisor";
import { reconcileNamespaces } from "../reconcile";

const MESSAGE_BYTES = 4096;

export interface ContainerHost {
  api: Api;
  processes: Supervisor;
  /** A process in the Node's network namespace. */
  pid: number;
  nameserver: string;
  /** A statically linked busybox, which stands for every image of that name. */
  busybox: string;
}

/** The Pods' addresses belong to no host, so a command may try them only where no packet can leave. */
function demandClosed(pid: number): string {
  const namespace = `/proc/${pid}/ns/net`;
  if (readlinkSync(namespace) === readlinkSync("/proc/self/ns/net"))
    throw new Error("The lab runs a container only in a network namespace of its own.");
  return namespace;
}

/** The image's files, and those that a kubelet adds. Only root may write there, apart from the two under /dev. */
function makeRoot(root: string, { busybox, nameserver }: ContainerHost, namespace: string): void {
  for (const folder of ["bin", "dev", "etc"]) mkdirSync(join(root, folder), { recursive: true });
  const program = join(root, "bin/busybox");
  copyFileSync(busybox, program);
  for (const applet of execFileSync(busybox, ["--list"], { encoding: "utf8" }).split("\n"))
    if (applet && applet !== "busybox") linkSync(program, join(root, "bin", applet));
  writeFileSync(
    join(root, "etc/resolv.conf"),
    `search ${namespace}.svc.cluster.local svc.cluster.local cluster.local\nnameserver ${nameserver}\noptions ndots:5\n`,
  );
  for (const file of ["dev/null", "dev/termination-log"]) {
    writeFileSync(join(root, file), "");
    chmodSync(join(root, file), 0o666);
  }
}

async function runPod(host: ContainerHost, process: string, { metadata, spec }: ProbePod): Promise<void> {
  const [container] = spec.containers;
  if (!container) return;
  const { name, image, command, args } = container;
  const report = (phase: string, state: object) => {
    const containerStatuses = [{ name, image, imageID: "", ready: false, restartCount: 0, state }];
    const status = { phase, conditions: [{ type: "PodScheduled", status: "True" }], containerStatuses };
    return host.api.patch("Pod", metadata.namespace, metadata.name, { status }, "status");
  };
  if (!/(^|\/)busybox([:@]|$)/.test(image))
    return report("Pending", { waiting: { reason: "ErrImagePull", message: `The lab has no image ${image}.` } });

  const root = join(host.processes.folder, process);
  makeRoot(root, host, metadata.namespace);
  const { runAsUser, runAsGroup } = spec.securityContext;
  await report("Running", { running: {} });
  const child = host.processes.start(process, "nsenter", [
    `--net=${demandClosed(host.pid)}`,
    // With its own process ids, all that the command started ends with it.
    ...["unshare", "--pid", "--kill-child", `--root=${root}`, `--setuid=${runAsUser}`, `--setgid=${runAsGroup}`],
    ...["/bin/env", "-i", "PATH=/bin"],
    // A kubelet reduces two dollar signs to one.
    ...[...command, ...args].map((word) => word.replaceAll("$$", () => "$")),
  ]);
  const [code] = await once(child, "exit");
  const message = readFileSync(join(root, "dev/termination-log")).subarray(-MESSAGE_BYTES).toString();
  const terminated = { exitCode: code ?? 137, reason: code === 0 ? "Completed" : "Error", message };
  await report(code === 0 ? "Succeeded" : "Failed", { terminated });
}

/** Plays a kubelet for the Pods that no workload owns: it runs their real command, in the Node's network namespace. */
export function runContainers(host: ContainerHost, signal: AbortSignal): void {
  demandClosed(host.pid);
  const started = new Set<string>();
  reconcileNamespaces(host.api, ["Pod"], signal, async (_, store) => {
    const pods = new Map(store.all("", "Pod").map((pod) => [`container-${pod.metadata.uid}`, pod]));
    for (const process of started) if (!pods.has(process)) await host.processes.stop(process);
    for (const [process, { metadata }] of pods) {
      if (started.has(process)) continue;
      const pod = await host.api.client.request<ProbePod>("GET", objectPath("Pod", metadata.namespace, metadata.name));
      started.add(process);
      // A Pod that was deleted as it ran has no status left to write.
      if (pod.spec.containers[0]?.command) void runPod(host, process, pod).catch(ignore404);
    }
  });
}
