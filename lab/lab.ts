import { setMaxListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { KARMADA_NAMESPACE } from "@/core/objects/keys";
import { executionNamespace } from "@/core/objects/works";
import type { Api } from "./api";
import { startClusterProxy } from "./cluster-proxy";
import { CONTROL_PLANE, type ServerOptions, type Servers, startServers } from "./servers";
import { clusterObject, nodeObject } from "./shapes/cluster";
import { ReactingFleet, type ReactingOptions } from "./stand-ins/reacting-fleet";
import { writeSlices } from "./stand-ins/slice-writer";
import { applyWorks } from "./stand-ins/work-applier";
import { HUB } from "./stand-ins/world";

export { CONTROL_PLANE };
/** This member is in Pull mode with no API endpoint, so the cluster proxy cannot reach it. */
export const PULL_MEMBER = "ap-south";
export const MEMBERS = ["eu-west", "us-east", PULL_MEMBER];

export interface LabOptions<User> extends Partial<Omit<ServerOptions<User>, "env">> {
  /** Whether stand-ins write the members' EndpointSlices and apply Fairlead's Works. */
  standIns?: boolean;
  /** Whether `fleet` plays Karmada and the members' controllers. Without it, a test stages their objects by hand. */
  reacting?: boolean | ReactingOptions;
}

/**
 * Starts real etcd and kube-apiserver processes on loopback: a control plane and its members, with none of Karmada's
 * controllers.
 */
export async function startLab<User extends string = never>(options: LabOptions<User> = {}) {
  const { members = MEMBERS, karmada = true, users = [], oidc = false } = options;
  return setUpLab(options, await startServers({ members, karmada, users, oidc }));
}

/** Makes a fleet of the servers: it registers the members, and starts the cluster proxy and the stand-ins. */
export async function setUpLab<User extends string>(
  { members = MEMBERS, standIns = true, reacting = false, karmada = true, users = [] }: LabOptions<User>,
  servers: Servers<User>,
) {
  const { processes, credentials, portOf, clusterEntry } = servers;
  const { folder } = processes;
  const names = [CONTROL_PLANE, ...members];
  const proxy = await startClusterProxy(credentials, portOf(CONTROL_PLANE), (name) =>
    !members.includes(name) ? undefined : name === PULL_MEMBER ? "no-endpoint" : portOf(name),
  );
  const apis = new Map(names.map((name) => [name, servers.connect(name)]));
  const api = (name: string) => apis.get(name) as Api;
  const hub = api(CONTROL_PLANE);
  const lifetime = new AbortController();
  setMaxListeners(0, lifetime.signal);
  const keysOf = (cluster: string) => servers.keysOf(cluster === HUB ? CONTROL_PLANE : cluster);
  const fleet = new ReactingFleet(hub, api, members, keysOf, lifetime.signal);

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
    for (const each of apis.values()) each.client.close();
    await servers.close();
  }

  try {
    await Promise.all(names.map((name) => servers.prepare(name, api(name))));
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
    oidc: servers.oidc,
    fleet,
    hub,
    api,
    portOf,
    register,
    startApiserver: (name: string) => servers.startApiserver(name, api(name)),
    stopApiserver: (name: string) => processes.stop(name),
    close,
  };
}

export type Lab = Awaited<ReturnType<typeof startLab<never>>>;
