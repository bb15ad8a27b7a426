import { ExpectedError } from "@/server/expected-error";
import { ApiClient } from "@/server/kube/client";
import { until } from "@/server/timing";
import { Api } from "./api";
import { ensureKubernetes } from "./binaries/kubernetes";
import { installCrds, KARMADA_KINDS, MULTICLUSTER_KINDS } from "./crds";
import { makeCredentials } from "./processes/credentials";
import { EtcdKeys } from "./processes/etcd";
import { apiserverFlags, etcdFlags } from "./processes/flags";
import { freePorts } from "./processes/ports";
import { Supervisor } from "./processes/supervisor";

export const CONTROL_PLANE = "karmada-lab";

const START_TIMEOUT_MS = 120_000;

export interface ServerOptions<User> {
  members: string[];
  /** When false, the control plane has only the export and import CRDs, and no Cluster objects. */
  karmada: boolean;
  /** Further users without rights, each with a token in `credentials.tokens` and the contexts `USER@CLUSTER`. */
  users: readonly User[];
  /** Whether to start an OpenID Connect provider that the control plane trusts. */
  oidc: boolean;
  /** Variables for etcd and the apiservers. */
  env?: Record<string, string>;
}

/** The processes under a lab. etcd starts at once, and each cluster's apiserver when `prepare` asks for it. */
export async function startServers<User extends string>({ members, karmada, users, oidc, env }: ServerOptions<User>) {
  const binaries = await ensureKubernetes();
  const processes = new Supervisor();
  const { folder } = processes;
  const names = [CONTROL_PLANE, ...members];
  const [credentials, [etcdPort = 0, peerPort = 0, ...ports]] = await Promise.all([
    makeCredentials(folder, users),
    freePorts(names.length + 2),
  ]);
  const portOf = (name: string) => ports[names.indexOf(name)] ?? 0;
  // Imported only here, because the demo's bundle leaves the provider's package out.
  const provider = oidc ? await (await import("./oidc")).startProvider(credentials) : undefined;
  processes.start("etcd", binaries.etcd, etcdFlags(folder, etcdPort, peerPort), {
    ...env,
    ETCD_UNSUPPORTED_ARCH: process.arch,
  });

  const clusterEntry = (port: number) => ({
    server: `https://127.0.0.1:${port}`,
    "certificate-authority": credentials.files.serverCert,
  });
  const connect = (name: string) =>
    new Api(
      ApiClient.forContext({ name, cluster: clusterEntry(portOf(name)), user: { token: credentials.tokens.admin } }),
    );

  async function startApiserver(name: string, api: Api): Promise<void> {
    processes.start(
      name,
      binaries.apiserver,
      [
        ...apiserverFlags(name, names.indexOf(name), portOf(name), etcdPort, credentials),
        ...(name === CONTROL_PLANE && provider ? provider.apiserverFlags : []),
      ],
      env,
    );
    const isReady = () =>
      api.client.open("GET", "/readyz", { timeoutMs: 2000 }).then(
        (response) => Boolean(response.resume()),
        () => false,
      );
    const settled = await until(
      async () =>
        !processes.isRunning(name) ||
        ((await isReady()) && (await api.get("Namespace", undefined, "kube-system")) !== undefined),
      START_TIMEOUT_MS,
      200,
    );
    if (!settled || !processes.isRunning(name))
      throw new ExpectedError(
        `The lab's apiserver ${name} did not start: ${processes.log(name).trim().split("\n").at(-1)}`,
      );
  }

  return {
    processes,
    credentials,
    oidc: provider,
    keysOf: (name: string) => new EtcdKeys(etcdPort, `/${name}`),
    portOf,
    clusterEntry,
    connect,
    startApiserver,
    /** Leaves the cluster with a running apiserver, its CRDs and nothing else. */
    async prepare(name: string, api: Api): Promise<void> {
      await startApiserver(name, api);
      await installCrds(api, name === CONTROL_PLANE && karmada ? KARMADA_KINDS : MULTICLUSTER_KINDS);
    },
    async close(): Promise<void> {
      provider?.close();
      await processes.close();
    },
  };
}

export type Servers<User extends string> = Awaited<ReturnType<typeof startServers<User>>>;
