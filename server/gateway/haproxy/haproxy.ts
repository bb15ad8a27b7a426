import { failed, type PortState } from "@/core/gateway/report";
import type { Refusal } from "@/core/gateway/status";
import type { IsUp, Listener } from "@/core/gateway/types";
import { weigh } from "@/core/gateway/weights";
import { messageOf } from "../../expected-error";
import { logIfUnexpected } from "../../unexpected";
import { whyCannotListen } from "../port-check";
import { addressOf, configuration, proxyName, type Server, serverName } from "./config";
import { Processes } from "./processes";
import { changeServers, readServers, type ServerStates, send } from "./runtime-api";

const RETRY_MS = 5000;
const MAX_SILENCES = 3;

/** Keeps HAProxy in step with the listeners: their servers by its runtime API, and their ports by a reload. */
export class Haproxy {
  private readonly processes: Processes;
  /** The proxies of the current process, by port. */
  private open = new Map<number, string>();
  private states: ServerStates = new Map();
  /** Proxies that HAProxy would not start with. They are left out for a while, so that the others can run. */
  private readonly rejected = new Map<string, { refusal: Refusal; until: number }>();
  private silences = 0;
  private lastFailure?: string;

  constructor(
    program: string,
    private readonly bind: string,
    private readonly log: (line: string) => void,
    onDeath: () => void,
  ) {
    this.processes = new Processes(program, log, onDeath);
  }

  async apply(listeners: Listener[]): Promise<Map<number, PortState>> {
    const refusals = new Map<number, Refusal>();
    await this.refresh();
    await this.openPorts(listeners, refusals);
    const socket = this.processes.current?.socket;
    const served = new Map(listeners.map((listener) => [proxyName(listener), listener]));
    for (const proxy of this.open.values()) {
      const listener = served.get(proxy);
      // A proxy that a failed reload left behind loses its servers.
      const servers = listener ? this.serversOf(listener) : [];
      const refused = socket && (await changeServers(socket, proxy, servers, this.states.get(proxy)));
      if (refused && listener) refusals.set(listener.port, failed(`HAProxy refused a backend: ${refused}`));
    }
    return new Map(
      listeners.map((listener) => [
        listener.port,
        { refusal: refusals.get(listener.port), isUp: this.isOpen(listener) ? this.healthOf(listener) : undefined },
      ]),
    );
  }

  retire = () => this.processes.retire();

  close = () => this.processes.close();

  private async refresh(): Promise<void> {
    const { current } = this.processes;
    if (!current) return this.open.clear();
    try {
      this.states = await readServers(current.socket);
      this.silences = 0;
    } catch (error) {
      if (++this.silences >= MAX_SILENCES) current.child.kill("SIGKILL");
      throw error;
    }
  }

  private async openPorts(listeners: Listener[], refusals: Map<number, Refusal>): Promise<void> {
    for (const [proxy, { until }] of this.rejected) if (until <= Date.now()) this.rejected.delete(proxy);
    const possible: Listener[] = [];
    for (const listener of listeners) {
      const refusal = this.rejected.get(proxyName(listener))?.refusal ?? (await this.whyTaken(listener));
      if (refusal) refusals.set(listener.port, refusal);
      else possible.push(listener);
    }
    const added = possible.filter((listener) => !this.isOpen(listener));
    if (added.length === 0 && possible.length === this.open.size) return;
    const failure = await this.reload(possible);
    if (!failure) return;
    if (added.length === 0) {
      if (failure !== this.lastFailure) this.log(`HAProxy cannot be reloaded, and runs on as it was: ${failure}`);
      this.lastFailure = failure;
      return;
    }
    const complaintOf = (listener: Listener) => failure.split("\n").find((line) => line.includes(proxyName(listener)));
    for (const listener of added.some(complaintOf) ? added.filter(complaintOf) : added) {
      const refusal = failed(`HAProxy cannot open port ${listener.port}: ${complaintOf(listener) ?? failure}`);
      this.rejected.set(proxyName(listener), { refusal, until: Date.now() + RETRY_MS });
      refusals.set(listener.port, refusal);
    }
    await this.openPorts(
      possible.filter(({ port }) => !refusals.has(port)),
      refusals,
    );
  }

  /** Checks only whether the port is in use. HAProxy may be allowed to bind a low port that this process may not. */
  private async whyTaken({ port }: Listener): Promise<Refusal | undefined> {
    const inUse = !this.open.has(port) && (await whyCannotListen(this.bind, port))?.code === "EADDRINUSE";
    return inUse ? { reason: "port-taken", port } : undefined;
  }

  /** Returns why the new process did not start. */
  private async reload(listeners: Listener[]): Promise<string | undefined> {
    const sections = listeners.map((listener) => ({ listener, servers: this.serversOf(listener) }));
    let socket: string;
    try {
      socket = await this.processes.replace((name) => configuration(name, this.bind, sections));
    } catch (error) {
      // The old process may have died meanwhile, which is no fault of a listener.
      if (this.open.size > 0 && !this.processes.current) throw error;
      logIfUnexpected("reloading HAProxy", error);
      return messageOf(error);
    }
    this.open = new Map(listeners.map((listener) => [listener.port, proxyName(listener)]));
    // A new process takes every server for healthy.
    const down = sections.flatMap(({ listener, servers }) =>
      servers
        .filter(({ name }) => this.isDown(proxyName(listener), name))
        .map(({ name }) => `${proxyName(listener)}/${name}`),
    );
    await send(
      socket,
      down.map((id) => `set server ${id} health down`),
    );
    this.states = await readServers(socket);
  }

  private isOpen = (listener: Listener) => this.open.get(listener.port) === proxyName(listener);

  private isDown(proxy: string, server: string): boolean {
    const state = this.states.get(proxy)?.get(server);
    return state?.enabled === true && !state.up;
  }

  private healthOf(listener: Listener): IsUp {
    const proxy = proxyName(listener);
    return (cluster, target) => !this.isDown(proxy, serverName(cluster, target));
  }

  private serversOf(listener: Listener): Server[] {
    return weigh(listener.clusters, this.healthOf(listener)).map(({ cluster, target, weight }) => ({
      name: serverName(cluster, target),
      address: addressOf(target),
      weight,
    }));
  }
}
