import { HUB, isTemporary, latest } from "@/core/fleet/reader";
import { CLUSTER_TOPIC, singletonTopic } from "@/core/fleet/topics";
import { allocatePorts, type Holders, publishedHolders } from "@/core/gateway/allocate";
import { failed, gatewayReport } from "@/core/gateway/report";
import type { GatewayReport } from "@/core/gateway/status";
import type { GatewaySettings, ServicePlan } from "@/core/gateway/types";
import { GATEWAY_NAME } from "@/core/objects/keys";
import { messageOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { Elector } from "../sync/elector";
import { pause } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { Haproxy } from "./haproxy/haproxy";
import { GatewayPlans } from "./plans";
import { Publisher } from "./publisher";
import { reportLogger } from "./report-log";
import { Statuses } from "./statuses";

/** How often HAProxy is asked for its health checks, and a taken port is tried again. */
const TICK_MS = 1000;
/** A burst of changes shares one pass. */
const GATHER_MS = 20;

export interface GatewayOptions extends GatewaySettings {
  haproxy: string;
  log(line: string): void;
}

/**
 * Serves from when it takes the Lease until another gateway has it. If the Lease cannot be renewed, it goes on serving
 * and only stops writing.
 */
export class Gateway {
  readonly elector: Elector;
  private readonly plans: GatewayPlans;
  private readonly haproxy: Haproxy;
  private readonly statuses: Statuses;
  private readonly publisher: Publisher;
  private readonly logReports: ReturnType<typeof reportLogger>;
  private readonly finished: Promise<void>;
  /** Which service has each port. Undefined while this gateway is on standby. */
  private holders?: Holders;
  private loggedState?: string;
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
    this.plans = new GatewayPlans(fleet, options, wakeUp);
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
    this.followLease();
    // A gateway on standby plans too, so that it knows the backends when it takes over.
    const plans = this.plans.current(this.holders);
    if (!plans || !this.holders) return;
    const admitted = plans.flatMap((plan) => this.admit(plan) ?? []);
    const holders = allocatePorts(admitted, this.holders);
    this.holders = holders;
    const states = await this.haproxy.apply(
      admitted.flatMap(({ listeners }) => listeners).filter(({ port, service }) => holders.get(port) === service),
    );
    const reports = new Map<string, GatewayReport>(
      admitted.map((plan) => [plan.service, gatewayReport(plan, this.options.address, holders, states)]),
    );
    this.logReports(reports);
    this.statuses.update(this.plans.declared(), (service) => Boolean(reports.get(service)?.listeners.length));
    if (this.elector.mayWrite())
      this.publisher.offer(reports).catch((error) => logIfUnexpected("publishing the gateway's state", error));
  }

  private followLease(): void {
    const { fleet, elector } = this;
    const published = this.publisher.read();
    const holder = fleet.read(HUB, "Lease", singletonTopic(GATEWAY_NAME)).items?.[0]?.spec.holderIdentity;
    if (elector.mayWrite()) {
      this.loggedState = undefined;
      // The last gateway's reports say which service had each port.
      if (!isTemporary(published.unknown)) this.holders ??= publishedHolders(latest(published)?.[0]?.data ?? {});
    } else if (holder && holder !== elector.identity) {
      this.logState(`Standing by: ${holder} holds the Lease.`);
      this.holders = undefined;
      this.haproxy.retire();
    } else if (this.holders) this.logState("Serving on without the Lease, and writing nothing until it is renewed.");
    else if (elector.idle && this.isKarmada()) elector.wakeUp();
  }

  private logState(state: string): void {
    if (state !== this.loggedState) this.options.log(state);
    this.loggedState = state;
  }

  /** A wrong context must not make us create our Lease in the cluster that only hosts Karmada. */
  private isKarmada(): boolean {
    return latest(this.fleet.read(HUB, "MultiClusterService", CLUSTER_TOPIC)) !== undefined;
  }

  /**
   * Leaves a service alone if another provider wrote its status. Until the author is known, a service that has ports
   * keeps them, and a new one waits.
   */
  private admit(plan: ServicePlan): ServicePlan | undefined {
    const author = this.statuses.authorOf(plan.mcs);
    if (author === "other") return { ...plan, listeners: [], refusals: [{ reason: "other-provider" }] };
    const failure = this.statuses.failureOf(plan.service);
    const waits = !author && !plan.listeners.some(({ port }) => this.holders?.get(port) === plan.service);
    if (waits && !failure) return undefined;
    return {
      ...plan,
      listeners: waits ? [] : plan.listeners,
      refusals: [...plan.refusals, ...(failure ? [failed(failure)] : [])],
    };
  }
}
