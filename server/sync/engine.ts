import { setMaxListeners } from "node:events";
import { declaredClusters } from "@/core/diagnosis/internal-error";
import { declaringObject } from "@/core/fleet/hub";
import { HUB } from "@/core/fleet/reader";
import { parseServiceKey } from "@/core/fleet/service-id";
import { serviceTopic, singletonTopic } from "@/core/fleet/topics";
import { ANNOTATION, ENGINE_NAME } from "@/core/objects/keys";
import { isForLackOfReads, type Plan, type PlannedChange } from "@/core/plan/types";
import { ExpectedError, isExpected, statusOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { logWrite } from "../log";
import { until } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { annotate } from "./annotate";
import { applyWrites } from "./apply";
import { Elector, type LeaseRole } from "./elector";
import { provenDeletions } from "./planning";
import { type PlanSettings, SyncPlans } from "./plans";
import { Reporter } from "./reporter";
import { Scheduler } from "./scheduler";
import { type Lane, laneKey, WorkQueue } from "./work-queue";

/** A conflict usually means that a watch is a moment behind, so this many in a row are not reported as a failure. */
const QUIET_CONFLICTS = 5;
const DRAIN_MS = 2000;
const INTERNAL_ERROR = "The engine met an internal error, and will try again. Its log has the details.";
const UNPROVEN = new ExpectedError("A removal waits, because fresh lists do not confirm it.", { status: 409 });
const PAST_TENSE = { create: "Created", update: "Updated", delete: "Deleted", "hand-over": "Handed over" };

const laneOf = ({ cluster, kind }: PlannedChange): Lane => ({ member: cluster, kind });
const isAddition = ({ action }: PlannedChange) => action !== "delete";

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

/** Keeps the fleet in step with the plans, for as long as it holds the Lease. */
export class Engine {
  readonly elector: Elector;
  readonly reporter: Reporter;
  private readonly plans: SyncPlans;
  private readonly queue: WorkQueue;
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
      drain: () => this.drain(),
    });
    this.reporter = new Reporter(fleet, this.elector.holdsLease, log);
    this.queue = new WorkQueue({
      run: (key, lane) => (lane.member === HUB ? this.finishRemoval(key) : this.apply(key, lane)),
      // A proof opens many connections and has a deadline. On a slow machine, many at once would all miss it for ever.
      isCostly: (error) => error === UNPROVEN,
      onFree: (key, urgent) => this.scheduler.add(key, urgent),
      onFailure: (key, lane, error, failures) => {
        logIfUnexpected(`syncing ${serviceTopic(parseServiceKey(key))}`, error);
        const lagging = statusOf(error) === 409 || statusOf(error) === 429;
        if (lane.member === HUB || (lagging && failures <= QUIET_CONFLICTS)) return;
        this.reporter.fail(key, lane, isExpected(error) ? error.message : INTERNAL_ERROR);
        options.observer?.failed(lane.member);
      },
    });
    this.plans = new SyncPlans(fleet, options, (key, urgent) => {
      if (urgent && !this.dueSince.has(key)) this.dueSince.set(key, performance.now());
      this.scheduler.add(key, urgent);
    });
  }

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
    const lanes = plan?.changes.map(laneOf) ?? [];
    if (lanes.length === 0) this.dueSince.delete(key);
    if (this.plans.hasFailed(key)) this.reportFailedPlan(key);
    else this.reporter.retain(key, lanes);
    if (plan && this.hasFinishedRemoval(key, plan)) lanes.push({ member: HUB, kind: "Service" });
    this.queue.retain(key, lanes);
    if (this.elector.mayWrite()) {
      // An addition needs no proof, so it must not wait for the proofs of other services.
      const adding = new Set(plan?.changes.filter(isAddition).map(laneOf).map(laneKey));
      for (const lane of lanes) this.queue.add(key, lane, { cheap: adding.has(laneKey(lane)) });
    } else if (this.elector.idle && this.plans.anyActive()) this.elector.wakeUp();
  }

  /** The failures that the service already has stay, because nothing shows that they have ended. */
  private reportFailedPlan(key: string): void {
    if (!this.elector.mayWrite()) return;
    const { providers, consumers } = declaredClusters(this.fleet, parseServiceKey(key), Date.now());
    for (const member of consumers.length > 0 ? consumers : providers) {
      this.reporter.fail(key, { member, kind: "EndpointSlice" }, INTERNAL_ERROR);
      this.options.observer?.failed(member);
    }
  }

  private async apply(key: string, { member, kind }: Lane): Promise<void> {
    const changes =
      this.plans.current(key)?.changes.filter((change) => change.cluster === member && change.kind === kind) ?? [];
    if (changes.length === 0 || !this.elector.mayWrite()) return;
    // Additions go first. The removals are left for the next plan, which sees them done.
    const additions = changes.filter(isAddition);
    await (additions.length > 0 ? this.write(key, additions) : this.remove(key, changes));
  }

  private async remove(key: string, changes: PlannedChange[]): Promise<void> {
    const proven = await provenDeletions(this.fleet, parseServiceKey(key), changes, () => this.plans.optionsFor(key));
    if (proven.length === 0) throw UNPROVEN;
    await this.write(key, proven);
  }

  private async write(key: string, changes: PlannedChange[]): Promise<void> {
    const service = serviceTopic(parseServiceKey(key));
    const since = this.dueSince.get(key) ?? performance.now();
    const onWritten = (index: number) => {
      const change = changes[index] as PlannedChange;
      const { verb, cluster, kind, namespace, name } = change.write;
      this.options.observer?.wrote(change, (performance.now() - since) / 1000);
      // Endpoints change all day, and would drown out the rest.
      const routine = change.action === "update" && change.kind === "EndpointSlice";
      const message = `${PAST_TENSE[change.action]} ${change.kind} ${change.name} in ${change.cluster}. ${change.reason}`;
      logWrite(
        {
          by: "engine",
          service,
          verb,
          cluster: cluster === HUB ? this.fleet.controlPlane : cluster,
          kind,
          namespace,
          name,
        },
        { line: `${service}: ${message}`, routine: routine || this.options.quiet },
      );
      if (!routine) this.reporter.event(key, "Normal", "Synced", message);
    };
    await applyWrites(
      {
        fleet: this.fleet,
        topic: service,
        signal: this.writes.signal,
        mayWrite: this.elector.mayWrite,
        onWritten,
      },
      changes.map(({ write }) => write),
    );
  }

  private hasFinishedRemoval(key: string, { changes, holds }: Plan): boolean {
    const declared = declaringObject(this.fleet, parseServiceKey(key));
    return (
      declared !== undefined &&
      ANNOTATION.removeServices in declared.metadata.annotations &&
      changes.length === 0 &&
      !holds.some(isForLackOfReads)
    );
  }

  /** Clears the annotation that asked to remove our Services, so that it does not apply to a later sync. */
  private async finishRemoval(key: string): Promise<void> {
    const declared = declaringObject(this.fleet, parseServiceKey(key));
    if (declared && this.plans.current(key) && this.elector.mayWrite())
      await annotate(
        this.fleet,
        { name: "engine", hub: this.fleet.routes.hub },
        declared,
        { [ANNOTATION.removeServices]: null },
        { resourceVersion: declared.metadata.resourceVersion },
      );
  }
}
