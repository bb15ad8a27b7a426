import { setMaxListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { KARMADA_NAMESPACE } from "@/core/objects/keys";
import { executionNamespace } from "@/core/objects/works";
import { ApiClient } from "@/server/kube/client";
import { Problem } from "@/server/problem";
import { until } from "@/server/timing";
import { Api } from "./api";
import { ensureKubernetes } from "./binaries/kubernetes";
import { startClusterProxy } from "./cluster-proxy";
import { installCrds, KARMADA_KINDS, MULTICLUSTER_KINDS } from "./crds";
import { makeCredentials } from "./processes/credentials";
import { apiserverFlags, etcdFlags } from "./processes/flags";
import { freePorts, Supervisor } from "./processes/supervisor";
import { clusterObject, nodeObject } from "./shapes/cluster";
import { ReactingFleet, type ReactingOptions } from "./stand-ins/reacting-fleet";
import { writeSlices } from "./stand-ins/slice-writer";
import { applyWorks } from "./stand-ins/work-applier";

export const CONTROL_PLANE = "karmada-lab";
/** It is in Pull mode with no API endpoint, so the cluster proxy cannot reach it. */
export const PULL_MEMBER = "ap-south";
export const MEMBERS = ["eu-west", "us-east", PULL_MEMBER];

const START_TIMEOUT_MS = 120_000;

interface LabOptions<User> {
  members?: string[];
  standIns?: boolean;
  /** Whether `fleet` plays Karmada and the members' controllers. Without it, a test stages their objects by hand. */
  reacting?: boolean | ReactingOptions;
  /** Without it, the hub has only the export and import CRDs, and knows of no member. */
  karmada?: boolean;
  /** Further users without rights, each with a token in `credentials.tokens` and the contexts `USER@CLUSTER`. */
  users?: readonly User[];
  /** Whether to start an OpenID Connect provider that the control plane trusts. */
  oidc?: boolean;
}

/** Starts real etcd and kube-apiserver processes on loopback: a control plane and its members, with none of Karmada's controllers. */
export async function startLab<User extends string = never>({
  members = MEMBERS,
  standIns = true,
  reacting = false,
  karmada = true,
  users = [],
  oidc = false,
}: LabOptions<User> = {}) {
  const binaries = await ensureKubernetes();
  const processes = new Supervisor();
  const { folder } = processes;
  const names = [CONTROL_PLANE, ...members];
  const [credentials, [etcdPort = 0, peerPort = 0, ...ports]] = await Promise.all([
    makeCredentials(folder, users),
    freePorts(names.length + 2),
  ]);
  const portOf = (name: string) => ports[names.indexOf(name)] ?? 0;
  const proxy = await startClusterProxy(credentials, portOf(CONTROL_PLANE), (name) =>
    !members.includes(name) ? undefined : name === PULL_MEMBER ? "no-endpoint" : portOf(name),
  );
  // Loaded late, as few labs need it.
  const provider = oidc ? await (await import("./oidc")).startProvider(credentials) : undefined;
  const clusterEntry = (port: number) => ({
    server: `https://127.0.0.1:${port}`,
    "certificate-authority": credentials.files.serverCert,
  });
  const apis = new Map(
    names.map((name) => [
      name,
      new Api(
        ApiClient.forContext({ name, cluster: clusterEntry(portOf(name)), user: { token: credentials.tokens.admin } }),
      ),
    ]),
  );
  const api = (name: string) => apis.get(name) as Api;
  const hub = api(CONTROL_PLANE);
  const lifetime = new AbortController();
  setMaxListeners(0, lifetime.signal);
  const fleet = new ReactingFleet(hub, api, members, lifetime.signal);

  const kubeconfig = join(folder, "kubeconfig");
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": CONTROL_PLANE,
      clusters: names.map((name) => ({
        name,
        cluster: clusterEntry(name === CONTROL_PLANE ? proxy.port : portOf(name)),
      })),
      users: Object.entries(credentials.tokens).map(([name, token]) => ({ name, user: { token } })),
      contexts: names.flatMap((name) => [
        { name, context: { cluster: name, user: "admin" } },
        ...["guest", ...users].map((user) => ({ name: `${user}@${name}`, context: { cluster: name, user } })),
      ]),
    }),
    { mode: 0o600 },
  );

  async function startApiserver(name: string): Promise<void> {
    processes.start(name, binaries.apiserver, [
      ...apiserverFlags(name, names.indexOf(name), portOf(name), etcdPort, credentials),
      ...(name === CONTROL_PLANE && provider ? provider.apiserverFlags : []),
    ]);
    const isReady = () =>
      api(name)
        .client.open("GET", "/readyz", { timeoutMs: 2000 })
        .then(
          (response) => Boolean(response.resume()),
          () => false,
        );
    const settled = await until(
      async () =>
        !processes.isRunning(name) ||
        ((await isReady()) && (await api(name).get("Namespace", undefined, "kube-system")) !== undefined),
      START_TIMEOUT_MS,
      200,
    );
    if (!settled || !processes.isRunning(name))
      throw new Problem(`The lab's apiserver ${name} did not start: ${processes.log(name).trim().split("\n").at(-1)}`);
  }

  async function register(name: string): Promise<void> {
    const id = (await api(name).get("Namespace", undefined, "kube-system"))?.metadata.uid;
    const { gitVersion } = await api(name).client.request<{ gitVersion: string }>("GET", "/version");
    await hub.put({ kind: "Namespace", metadata: { name: executionNamespace(name) } });
    await hub.put(
      clusterObject(name, {
        id,
        version: gitVersion,
        apiEndpoint: name === PULL_MEMBER ? undefined : clusterEntry(portOf(name)).server,
      }),
    );
  }

  async function close(): Promise<void> {
    lifetime.abort();
    proxy.close();
    provider?.close();
    for (const each of apis.values()) each.client.close();
    await processes.close();
  }

  try {
    processes.start("etcd", binaries.etcd, etcdFlags(folder, etcdPort, peerPort), {
      ETCD_UNSUPPORTED_ARCH: process.arch,
    });
    await Promise.all(
      names.map(async (name) => {
        await startApiserver(name);
        await installCrds(api(name), name === CONTROL_PLANE && karmada ? KARMADA_KINDS : MULTICLUSTER_KINDS);
      }),
    );
    await hub.put({ kind: "Namespace", metadata: { name: KARMADA_NAMESPACE } });
    for (const [index, name] of members.entries())
      await Promise.all([karmada && register(name), api(name).put(nodeObject(name, index))]);
    if (reacting) await fleet.run(reacting === true ? {} : reacting);
  } catch (error) {
    await close();
    throw error;
  }
  if (standIns && !reacting) {
    for (const name of members) writeSlices(name, api(name), lifetime.signal);
    if (karmada) applyWorks(hub, api, lifetime.signal);
  }
  return {
    folder,
    kubeconfig,
    credentials,
    members,
    processes,
    proxy,
    oidc: provider,
    fleet,
    hub,
    api,
    portOf,
    register,
    startApiserver,
    stopApiserver: (name: string) => processes.stop(name),
    close,
  };
}

export type Lab = Awaited<ReturnType<typeof startLab<never>>>;
