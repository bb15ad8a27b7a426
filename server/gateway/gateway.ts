import { HUB, isTemporary, latest } from "@/core/fleet/reader";
import { CLUSTER_TOPIC } from "@/core/fleet/topics";
import { allocatePorts, type Holders, heldBy, publishedHolders } from "@/core/gateway/allocate";
import { gatewayReport } from "@/core/gateway/report";
import type { GatewayReport } from "@/core/gateway/status";
import type { GatewaySettings, ServicePlan } from "@/core/gateway/types";
import { GATEWAY_NAME } from "@/core/objects/keys";
import { messageOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import type { StatePlace } from "../state/folder";
import { Elector } from "../sync/elector";
import { pause } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { admit } from "./admit";
import { type Duty, dutyReader } from "./duty";
import { Haproxy } from "./haproxy/haproxy";
import { GatewayMemory } from "./memory";
import { GatewayPlans } from "./plans";
import { Publisher } from "./publisher";
import { reportLogger } from "./report-log";
import { Restart } from "./restart";
import { Statuses } from "./statuses";

/** How often HAProxy is asked for its health checks, and a taken port is tried again. */
const TICK_MS = 1000;
/** A burst of changes shares one pass. */
const GATHER_MS = 20;

export interface GatewayOptions extends GatewaySettings {
  haproxy: string;
  state: StatePlace;
  log(line: string): void;
}

/**
 * Serves from when it takes the Lease until another gateway has it. If the Lease cannot be renewed, it goes on serving
 * and only stops writing. If it starts cut off from the control plane, it serves what its last run did.
 */
export class Gateway {
  readonly elector: Elector;
  readonly restart: Restart;
  private readonly readDuty: () => Duty;
  private readonly memory: GatewayMemory;
  private readonly plans: GatewayPlans;
  private readonly haproxy: Haproxy;
  private readonly statuses: Statuses;
  private readonly publisher: Publisher;
  private readonly logReports: ReturnType<typeof reportLogger>;
  private readonly finished: Promise<void>;
  /** Which service has each port. Undefined while this gateway is on standby. */
  private holders?: Holders;
  private loggedState?: string;
  private yieldedTo?: string;
  private wake = new AbortController();
  private stopping = false;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly options: GatewayOptions,
  ) {
    const { log, address } = options;
    const wakeUp = () => this.wake.abort();
    this.elector = new Elector(fleet, {
      role: "watch",
      leaseName: GATEWAY_NAME,
      duty: "this gateway now serves",
      log,
      wanted: () => this.isKarmada(),
      onLeading: wakeUp,
      drain: () => this.finished,
    });
    this.readDuty = dutyReader(fleet, this.elector);
    this.memory = new GatewayMemory(options.state);
    const recalled = this.memory.recall(options, fleet.routes.namespaces);
    this.restart = new Restart(fleet, recalled, log);
    this.plans = new GatewayPlans(fleet, options, wakeUp, recalled?.listeners);
    this.haproxy = new Haproxy(options.haproxy, options.bind, log, wakeUp);
    this.statuses = new Statuses(fleet.routes.hub, { address, mayWrite: this.elector.mayWrite, onChange: wakeUp });
    this.publisher = new Publisher(fleet, log, wakeUp);
    this.logReports = reportLogger(log);
    this.finished = this.run();
  }

  /** The statuses and reports stay, for the next gateway. */
  async stop(): Promise<void> {
    this.stopping = true;
    this.wake.abort();
    await this.finished;
    this.memory.flush();
    this.plans.close();
    await Promise.all([this.haproxy.close(), this.elector.stop()]);
  }

  private async run(): Promise<void> {
    let logged: string | undefined;
    while (!this.stopping) {
      this.wake = new AbortController();
      const problem = await this.pass().catch((error) => {
        logIfUnexpected("updating HAProxy", error);
        return messageOf(error);
      });
      if (problem && problem !== logged) this.options.log(`HAProxy is not up to date. ${problem}`);
      logged = problem;
      await pause(TICK_MS, this.wake.signal);
      await pause(GATHER_MS);
    }
  }

  private async pass(): Promise<undefined> {
    const duty = this.readDuty();
    this.follow(duty);
    // A gateway on standby plans too, so that it knows the backends when it takes over.
    const plans = this.plans.current(this.holders);
    this.holders ??= this.restart.holdersIfCutOff(plans !== undefined);
    if (!this.holders) return;
    if (!plans) {
      const remembered = this.restart.plans();
      if (remembered) await this.serve(remembered, this.holders);
      return;
    }
    this.restart.end("The control plane has been read, and replaces the remembered state.");
    const admitted = plans.flatMap((plan) => admit(plan, this.statuses, this.holders) ?? []);
    const holders = allocatePorts(admitted, this.holders);
    this.holders = holders;
    // The file goes first, so that a crash cannot bring back a backend that was seen to leave.
    this.memory.keep(
      admitted.flatMap((plan) => heldBy(plan, holders).map((each) => ({ ...each, uid: plan.mcs.metadata.uid }))),
      duty.holder,
      !this.fleet.hubProblem(),
    );
    const reports = await this.serve(admitted, holders);
    this.statuses.update(this.plans.declared(), (service) => Boolean(reports.get(service)?.listeners.length));
    if (this.elector.mayWrite())
      this.publisher.offer(reports).catch((error) => logIfUnexpected("publishing the gateway's state", error));
  }

  private async serve(plans: Omit<ServicePlan, "mcs">[], holders: Holders): Promise<Map<string, GatewayReport>> {
    const states = await this.haproxy.apply(plans.flatMap((plan) => heldBy(plan, holders)));
    const reports = new Map(
      plans.map((plan) => [plan.service, gatewayReport(plan, this.options.address, holders, states)]),
    );
    this.logReports(reports);
    return reports;
  }

  private follow(duty: Duty): void {
    const published = this.publisher.read();
    if (duty.is === "ours") {
      this.loggedState = this.yieldedTo = undefined;
      // The last gateway's reports say which service had each port.
      if (!isTemporary(published.unknown)) this.holders ??= publishedHolders(latest(published)?.[0]?.data ?? {});
    } else if (duty.is === "theirs" && duty.proven) this.standBy(duty.holder);
    // After an outage the Lease still names the run before the restart. Closing the ports for it would drop traffic.
    else if (this.holders) this.logState("Serving on without the Lease, and writing nothing until it is renewed.");
    else if (duty.is === "theirs") this.logState(`Standing by: ${duty.holder} holds the Lease.`);
    else if (this.elector.idle && this.isKarmada()) this.elector.wakeUp();
  }

  private standBy(holder: string): void {
    this.logState(`Standing by: ${holder} holds the Lease.`);
    this.holders = undefined;
    this.haproxy.retire();
    this.restart.end("The remembered state is no longer served.");
    if (holder !== this.yieldedTo) this.memory.yieldTo(holder);
    this.yieldedTo = holder;
  }

  private logState(state: string): void {
    if (state !== this.loggedState) this.options.log(state);
    this.loggedState = state;
  }

  /** A wrong context must not make us create our Lease in the cluster that only hosts Karmada. */
  private isKarmada(): boolean {
    return latest(this.fleet.read(HUB, "MultiClusterService", CLUSTER_TOPIC)) !== undefined;
  }
}
