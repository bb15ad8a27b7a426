import { setMaxListeners } from "node:events";
import { declaredClusters } from "@/core/diagnosis/internal-error";
import { HUB } from "@/core/fleet/reader";
import { parseServiceKey } from "@/core/fleet/service-id";
import { serviceTopic, singletonTopic } from "@/core/fleet/topics";
import type { SyncFailure } from "@/core/flow/engine-status";
import { ENGINE_NAME } from "@/core/objects/keys";
import { isAllowedInOutage } from "@/core/plan/outage";
import type { PlannedChange } from "@/core/plan/types";
import { groupBy } from "@/core/util/collections";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { until } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { announceWrite } from "./announce";
import { Elector, type LeaseRole } from "./elector";
import { type PlanSettings, SyncPlans } from "./plans";
import { proveDeletions } from "./proof";
import { Reporter } from "./reporter";
import { clearFinishedRequests, finishedRequests } from "./requests";
import { Scheduler } from "./scheduler";
import { type Lane, laneKey, WorkQueue } from "./work-queue";
import { INTERNAL_ERROR, Writer } from "./writer";

const DRAIN_MS = 2000;
const REQUESTS_LANE: Lane = { member: HUB, kind: "Service" };
const CUT_OFF =
  "The control plane cannot be reached. Until it is back, this engine only updates the copies that exist, between the members that it reaches directly.";

const laneOf = ({ cluster, kind }: PlannedChange): Lane => ({ member: cluster, kind });
const isRemoval = ({ action }: PlannedChange) => action === "delete";

export interface EngineObserver {
  wrote(change: PlannedChange, seconds: number): void;
  failed(cluster: string): void;
}

export interface EngineOptions extends PlanSettings {
  observer?: EngineObserver;
  /** The caller prints the results, so the writes are not logged to a terminal. */
  quiet?: boolean;
  role: LeaseRole;
  log(line: string): void;
}

/** Keeps the fleet in step with the plans, for as long as it holds the Lease or was cut off while it did. */
export class Engine {
  readonly elector: Elector;
  readonly reporter: Reporter;
  private readonly plans: SyncPlans;
  private readonly queue: WorkQueue;
  private readonly writer: Writer;
  private readonly scheduler = new Scheduler(
    (key) => this.enqueue(key),
    () => this.queue.isBusy(),
  );
  /** For each service with pending writes, when the change that caused them was seen. */
  private readonly dueSince = new Map<string, number>();
  private writes = new AbortController();

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly options: EngineOptions,
  ) {
    const { role, log } = options;
    fleet.read(HUB, "Lease", singletonTopic(ENGINE_NAME));
    this.elector = new Elector(fleet, {
      role,
      log,
      wanted: () => (role === "serve" ? this.plans.anyActive() : fleet.isHub()),
      onLeading: () => this.lead(),
      onCutOff: () => {
        if (this.elector.isCutOff) log(CUT_OFF);
        else
          log(
            this.elector.mayWrite() ? "The control plane is back." : "This engine no longer writes without the Lease.",
          );
        this.plans.invalidateAll();
      },
      drain: () => this.drain(),
    });
    this.reporter = new Reporter(fleet, this.elector.holdsLease, log);
    this.writer = new Writer(fleet, {
      mayMake: (change) => this.elector.mayWrite() || (this.elector.isCutOff && isAllowedInOutage(fleet, change)),
      signal: () => this.writes.signal,
      onDue: (key) => this.scheduler.add(key, true),
      onFailed: ({ cluster }) => options.observer?.failed(cluster),
      onWritten: (key, change) => {
        options.observer?.wrote(change, (performance.now() - (this.dueSince.get(key) ?? performance.now())) / 1000);
        announceWrite(fleet, this.reporter, key, change, options.quiet);
      },
    });
    this.queue = new WorkQueue({
      run: (key, lane) => (lane.member === HUB ? this.clearRequests(key) : this.apply(key, lane)),
      onFree: (key, urgent) => this.scheduler.add(key, urgent),
      onFailure: (key, _, error) => logIfUnexpected(`syncing ${serviceTopic(parseServiceKey(key))}`, error),
    });
    const onStale = (key: string, urgent: boolean) => {
      if (urgent && !this.dueSince.has(key)) this.dueSince.set(key, performance.now());
      this.scheduler.add(key, urgent);
    };
    this.plans = new SyncPlans(fleet, options, onStale, () => this.elector.isCutOff);
  }

  /** The failures as they are now. The reporter has them only from the next plan on. */
  failuresOf(key: string): SyncFailure[] {
    const current = [...this.writer.setbacks.failuresOf(key).values()].map((failure) => ({ ...failure, since: "" }));
    return this.plans.hasFailed(key) ? this.reporter.failuresOf(key) : current;
  }

  isWriting = (key: string) => this.queue.isBusyWith(key);

  async stop(): Promise<void> {
    await this.elector.stop();
    this.plans.close();
  }

  private lead(): void {
    this.writes = new AbortController();
    setMaxListeners(0, this.writes.signal);
    this.reporter.publishSoon();
    this.plans.invalidateAll();
  }

  private async drain(): Promise<void> {
    await until(() => !this.queue.isBusy() && !this.reporter.hasQueuedEvents(), DRAIN_MS, 5);
    this.writes.abort();
  }

  private enqueue(key: string): void {
    const plan = this.plans.current(key);
    if (this.plans.hasFailed(key)) {
      this.reportFailedPlan(key);
      return;
    }
    const changes = plan?.changes ?? [];
    const { setbacks } = this.writer;
    setbacks.retain(key, changes);
    const due = this.writer.due(key, changes);
    this.reporter.report(key, setbacks.failuresOf(key));
    if (due.length === 0) this.dueSince.delete(key);
    const requests = plan && finishedRequests(this.fleet, parseServiceKey(key), plan).length > 0 ? [REQUESTS_LANE] : [];
    this.queue.retain(key, [...changes.map(laneOf), ...requests]);
    for (const group of groupBy(due, (change) => laneKey(laneOf(change))).values()) {
      // A proof opens many connections and has a deadline. On a slow machine, many at once would all miss it for ever.
      const costly = group.every((change) => setbacks.of(key, change)?.cause === "unproven");
      this.queue.add(key, laneOf(group[0]), { costly });
    }
    if (this.elector.mayWrite()) for (const lane of requests) this.queue.add(key, lane);
    else if (this.elector.idle && this.plans.anyActive()) this.elector.wakeUp();
  }

  /** The failures that the service already has stay, because nothing shows that they have ended. */
  private reportFailedPlan(key: string): void {
    this.dueSince.delete(key);
    this.queue.retain(key, []);
    if (!this.elector.mayWrite()) {
      if (this.elector.idle) this.elector.wakeUp();
      return;
    }
    const { providers, consumers } = declaredClusters(this.fleet, parseServiceKey(key), Date.now());
    const failures = this.writer.setbacks.failuresOf(key);
    for (const cluster of consumers.length > 0 ? consumers : providers) {
      failures.set(cluster, { cluster, cause: "internal", reason: INTERNAL_ERROR });
      this.options.observer?.failed(cluster);
    }
    this.reporter.report(key, failures);
  }

  private async apply(key: string, { member, kind }: Lane): Promise<void> {
    const due = () =>
      this.writer.due(
        key,
        this.plans.current(key)?.changes.filter((change) => change.cluster === member && change.kind === kind) ?? [],
      );
    const changes = due();
    for (const change of changes) if (!isRemoval(change)) await this.writer.make(key, change);
    // Additions go first. The removals come from a new plan, which sees what became of them.
    if (changes.some(isRemoval)) await this.remove(key, due().filter(isRemoval));
  }

  private async remove(key: string, removals: PlannedChange[]): Promise<void> {
    // What the control plane alone can prove goes first, so that it waits for no provider.
    const independent = removals.filter(({ provenIn }) => !provenIn);
    const deletions = independent.length > 0 ? independent : removals;
    if (deletions.length === 0) return;
    const verdicts = await proveDeletions(this.fleet, parseServiceKey(key), deletions, () =>
      this.plans.optionsFor(key),
    ).catch((error) => {
      for (const change of deletions) this.writer.failWith(key, change, error);
      return [];
    });
    for (const { change, doubt } of verdicts) {
      if (!doubt) await this.writer.make(key, change);
      else {
        const allowsInstead = doubt.unread && change.sourceGone;
        this.writer.fail(key, change, { cause: "unproven", reason: doubt.reason, passing: true, allowsInstead });
      }
    }
  }

  private async clearRequests(key: string): Promise<void> {
    const plan = this.plans.current(key);
    if (plan && this.elector.mayWrite()) await clearFinishedRequests(this.fleet, parseServiceKey(key), plan);
  }
}
