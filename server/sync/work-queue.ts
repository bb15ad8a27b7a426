import pLimit, { type LimitFunction } from "p-limit";
import type { PlannedKind } from "@/core/plan/types";
import { getOrCreate } from "@/core/util/collections";
import { isExpected, statusOf } from "../expected-error";
import { backoffMs } from "../timing";

const CONCURRENCY_PER_MEMBER = 32;
const COSTLY_RETRIES_PER_MEMBER = 2;
const RETRY = { firstMs: 50, maxMs: 15_000 };

/**
 * The writes of one kind to one member. Services and slices have separate lanes, so that a refused Service does not
 * hold up the copies.
 */
export interface Lane {
  member: string;
  kind: PlannedKind;
}

export const laneKey = ({ member, kind }: Lane) => `${member} ${kind}`;

interface Unit {
  state: "idle" | "queued" | "running" | "waiting";
  failures: number;
  /** It was added while it ran, so there is more to do. */
  again?: boolean;
  /** It is queued among the costly work. */
  costly?: boolean;
  /** How often it has been queued. If it is in both queues of its member, only the later entry runs it. */
  timesQueued: number;
  timer?: NodeJS.Timeout;
}

interface Handlers {
  run(service: string, lane: Lane): Promise<void>;
  onFailure(service: string, lane: Lane, error: unknown): void;
  /** A unit has finished or its back-off has ended, so it may be added again. */
  onFree(service: string, urgent: boolean): void;
}

/**
 * Queues units of work, one for each service and lane. A unit never runs twice at once, and each member has its own
 * queue.
 */
export class WorkQueue {
  private readonly units = new Map<string, Map<string, Unit>>();
  private readonly limits = new Map<string, Record<"usual" | "costly", LimitFunction>>();
  /** Members that answered 429, each with the time at which its Retry-After ends. */
  private readonly quietUntil = new Map<string, number>();
  private running = 0;

  constructor(private readonly handlers: Handlers) {}

  isBusy = () => this.running > 0;

  isBusyWith = (service: string) =>
    [...(this.units.get(service)?.values() ?? [])].some(({ state }) => state === "running");

  /**
   * Adding a unit that is already under way changes nothing: it looks at the newest state when it starts. Work is
   * `costly` if it may fail from too many such units running at once, and runs a few at a time. A unit that gets other
   * work leaves that queue.
   */
  add(service: string, lane: Lane, { costly = false } = {}): void {
    const unit = getOrCreate(
      getOrCreate(this.units, service, () => new Map<string, Unit>()),
      laneKey(lane),
      (): Unit => ({ state: "idle", failures: 0, timesQueued: 0 }),
    );
    unit.again = unit.state === "running";
    const changesQueue = !costly && unit.costly && unit.state === "queued";
    if (unit.state !== "idle" && !changesQueue) return;
    unit.costly = costly;
    unit.state = "queued";
    const entry = ++unit.timesQueued;
    const limits = getOrCreate(this.limits, lane.member, () => ({
      usual: pLimit(CONCURRENCY_PER_MEMBER),
      costly: pLimit(COSTLY_RETRIES_PER_MEMBER),
    }));
    void (unit.costly ? limits.costly : limits.usual)(async () => {
      if (entry === unit.timesQueued) await this.run(service, lane, unit);
    });
  }

  /** Drops the back-off of the service's units that have nothing left to do. */
  retain(service: string, lanes: Lane[]): void {
    const wanted = new Set(lanes.map(laneKey));
    const units = this.units.get(service);
    for (const [key, unit] of units ?? []) {
      if (wanted.has(key) || unit.state === "queued" || unit.state === "running") continue;
      clearTimeout(unit.timer);
      units?.delete(key);
    }
    if (units?.size === 0) this.units.delete(service);
  }

  private async run(service: string, lane: Lane, unit: Unit): Promise<void> {
    const { member } = lane;
    const free = () => {
      const urgent = unit.again === true || unit.state === "waiting";
      unit.state = "idle";
      this.handlers.onFree(service, urgent);
    };
    const wait = (ms: number) => {
      unit.state = "waiting";
      unit.timer = setTimeout(free, ms).unref();
    };
    const quietMs = (this.quietUntil.get(member) ?? 0) - Date.now();
    if (quietMs > 0) return wait(quietMs);
    unit.state = "running";
    this.running++;
    try {
      await this.handlers.run(service, lane);
      unit.failures = 0;
      free();
    } catch (error) {
      const retryAfterMs = (isExpected(error) && error.details.retryAfterMs) || 0;
      if (statusOf(error) === 429) this.quietUntil.set(member, Date.now() + retryAfterMs);
      this.handlers.onFailure(service, lane, error);
      wait(Math.max(backoffMs(++unit.failures, RETRY), retryAfterMs));
    } finally {
      this.running--;
    }
  }
}
