import { until } from "@/server/timing";
import type { Api } from "../api";
import type { EtcdKeys } from "../processes/etcd";
import { CONTROLLERS, isPull } from "./karmada/clusters";
import { mcsCollectionNeeds } from "./karmada/collection";
import { KARMADA_CONTROLLERS } from "./karmada/controllers";
import { executionNeeds } from "./karmada/execution";
import { clusterOf } from "./karmada/work";
import { collectGarbage } from "./kubernetes/garbage";
import { startPods } from "./kubernetes/kubelet";
import { keepSlices } from "./kubernetes/slices";
import { keepPods } from "./kubernetes/workloads";
import type { Resource } from "./resource";
import { HealthCheck } from "./running/health-check";
import { holdLeases } from "./running/leases";
import { Mirror } from "./running/mirror";
import { Writer } from "./running/writer";
import { type Part, type Scope, Switches } from "./switches";
import { HUB, keyOf, World } from "./world";

const ALL_CONTROLLERS = [collectGarbage, ...KARMADA_CONTROLLERS, keepPods, startPods, keepSlices];
/** Changes that come within this time are handled together. */
const BATCH_MS = 10;
const SETTLE_TIMEOUT_MS = 90_000;

export interface ReactingOptions {
  /** How long the Lease of a stopped process is still good. */
  leaseSeconds?: number;
  /** How long a member may be silent before its Cluster is not ready. */
  notReadyAfterMs?: number;
}

/** Plays Karmada, and each member's own controllers, in a lab. */
export class ReactingFleet {
  private readonly world: World;
  private readonly switches = new Switches();
  private readonly writer: Writer;
  private readonly mirrors: Mirror[];
  private readonly checks = new Map<string, HealthCheck>();
  private started = false;
  private timer?: NodeJS.Timeout;
  private lastCheck = Promise.resolve();
  private nextCheck?: Promise<void>;

  constructor(
    private readonly hub: Api,
    private readonly member: (name: string) => Api,
    members: string[],
    keysOf: (cluster: string) => EtcdKeys,
    private readonly signal: AbortSignal,
  ) {
    const clientOf = (cluster: string) => (cluster === HUB ? hub : member(cluster)).client;
    this.world = new World(members);
    this.writer = new Writer(this.world, clientOf, () => this.wake(), signal);
    this.mirrors = [HUB, ...members].map(
      (cluster) =>
        new Mirror(this.world, cluster, clientOf(cluster), keysOf(cluster), (deleted) => this.notice(cluster, deleted)),
    );
  }

  async run({ leaseSeconds = 15, notReadyAfterMs = 5000 }: ReactingOptions): Promise<void> {
    const { world, switches, signal } = this;
    await Promise.all(this.mirrors.map((mirror) => mirror.start(signal)));
    const pullMembers = world.members.filter((cluster) => isPull(world, cluster));
    await holdLeases(this.hub, switches, pullMembers, leaseSeconds, signal);
    for (const cluster of world.members) {
      const isAgentStopped = () => pullMembers.includes(cluster) && !switches.allow([{ part: "agent", cluster }]);
      const check = new HealthCheck(this.member(cluster).client, isAgentStopped, notReadyAfterMs);
      this.checks.set(cluster, check);
      void check.run((health) => world.health.set(cluster, health) && this.wake(), signal);
    }
    this.started = true;
    await this.settled();
  }

  /** Switches a part off. A write that has already been sent still takes effect. */
  stop(part: Part, scope?: Scope): void {
    this.switches.stop(part, scope);
    this.forgetStoppedWork();
  }

  /** Undoes the `stop` of the same part and scope. */
  start(part: Part, scope?: Scope): void {
    this.switches.start(part, scope);
    this.wake();
  }

  startAll(): void {
    this.switches.startAll();
    this.wake();
  }

  /** Resolves once the stand-ins have nothing left to do, apart from writes that an apiserver keeps failing. */
  settled(): Promise<void> {
    // Callers share one check, but only a check that starts after their call.
    this.nextCheck ??= this.lastCheck.then(() => {
      this.nextCheck = undefined;
      return this.waitUntilQuiet();
    });
    this.lastCheck = this.nextCheck.catch(() => undefined);
    return this.nextCheck;
  }

  private async waitUntilQuiet(): Promise<void> {
    this.writer.forgetFailures();
    const isQuiet = () => !this.timer && this.writer.isIdle();
    const isCurrent = async (mirror: Mirror) => {
      const check = this.checks.get(mirror.cluster);
      const { health, answers = true } = (await check?.look()) ?? {};
      return health === check?.verdict && (!answers || (await mirror.isCurrent().catch(() => false)));
    };
    const done = async () =>
      this.signal.aborted ||
      (isQuiet() && (await Promise.all(this.mirrors.map(isCurrent))).every(Boolean) && isQuiet());
    if (!(await until(done, SETTLE_TIMEOUT_MS)))
      throw new Error(
        `The lab did not settle. It still wants to write: ${this.due().map(({ cluster, object }) => keyOf(cluster, object))}`,
      );
  }

  private due() {
    this.world.now = new Date().toISOString().replace(/\.\d+/, "");
    return ALL_CONTROLLERS.flatMap((controller) => controller(this.world)).filter(({ needs, object }) =>
      this.switches.allow(needs, object),
    );
  }

  private wake(): void {
    if (!this.started || this.signal.aborted) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (!this.signal.aborted) for (const write of this.due()) this.writer.offer(write);
    }, BATCH_MS);
  }

  /** Two of Karmada's controllers act only on a delete event, so they miss a deletion for good while they are down. */
  private notice(cluster: string, deleted: Resource | undefined): void {
    const watcher =
      cluster === HUB
        ? deleted?.kind === "ServiceImport" && [CONTROLLERS]
        : deleted?.kind === "EndpointSlice" && mcsCollectionNeeds(this.world, cluster);
    if (deleted && watcher && this.switches.allow(watcher, deleted))
      this.world.seenDeleted.add(keyOf(cluster, deleted));
    this.wake();
  }

  /** A process that starts again applies every Work anew. */
  private forgetStoppedWork(): void {
    for (const work of this.world.all(HUB, "Work"))
      if (!this.switches.allow(executionNeeds(this.world, clusterOf(work)), work))
        this.world.attempts.delete(work.metadata.uid);
  }
}
