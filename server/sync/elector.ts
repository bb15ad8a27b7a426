import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { HUB } from "@/core/fleet/reader";
import { ANNOTATION, ENGINE_NAME } from "@/core/objects/keys";
import type { Lease } from "@/core/objects/kubernetes";
import { timeOf } from "@/core/objects/meta";
import { messageOf, statusOf, unknownOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { pause } from "../timing";
import { logIfUnexpected } from "../unexpected";
import { DURATION_MS, LeaseRecord } from "./lease-record";

/** `serve` gives the Lease up to `watch`. `once` holds it for a single pass. */
export type LeaseRole = "serve" | "watch" | "once";

const RENEW_MS = 2000;
/** No write starts later than this after the last renewal was sent. */
const RENEW_DEADLINE_MS = 10_000;

/** A Lease that is not given up keeps the next holder waiting for all its duration. */
const RELEASE_TRIES = 3;

/** One request that times out shows no outage: this process may have been frozen, and another may hold the Lease by now. */
const UNANSWERED_IN_OUTAGE = 2;

/** A Lease this far past its end has expired even if the clocks disagree. */
const LONG_EXPIRED_MS = 60_000;

interface Options {
  role: LeaseRole;
  /** By default it is the sync engine's Lease. */
  leaseName?: string;
  /** What the holder does from now on, for the log. */
  duty?: string;
  wanted(): boolean;
  onLeading(): void;
  /** `isCutOff` has changed. */
  onCutOff?(): void;
  /** Resolves once no write is in flight. */
  drain(): Promise<void>;
  log(line: string): void;
}

const revisionOf = ({ metadata }: Lease) => Number(metadata.resourceVersion) || 0;

const isOutage = (error: unknown) => unknownOf(error).why === "unreachable" && (statusOf(error) ?? 500) >= 500;

/** Takes, renews and gives up the Lease that makes one process the only writer. */
export class Elector {
  readonly identity: string;
  /** Why the last attempt failed. */
  problem?: string;
  /** The Lease was not wanted when that was last checked. */
  idle = true;
  /** We were the last to hold the Lease, and the control plane has not answered since it ran out. */
  isCutOff = false;
  /** The revision at which the Lease last named us, unless it has named another since. */
  private heldAt?: number;
  private unanswered = 0;
  private readonly record: LeaseRecord;
  private writableUntil = 0;
  private seen = { record: "", at: 0 };
  private wake = new AbortController();
  /** A write that got no answer may have landed, so this is set before the Lease is taken. */
  private mayBeHolder = false;
  private stopping = false;
  private draining = false;
  private readonly finished: Promise<void>;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly options: Options,
  ) {
    this.identity = `${options.role}/${hostname()}_${randomBytes(4).toString("hex")}`;
    this.record = new LeaseRecord(fleet.routes, options.leaseName ?? ENGINE_NAME);
    this.finished = Promise.resolve().then(() => this.run());
  }

  /** Unlike `mayWrite`, this stays true while the last writes finish before the Lease is given up. */
  holdsLease = () => performance.now() < this.writableUntil;

  mayWrite = () => this.holdsLease() && !this.draining;

  /** Looks at the Lease now, and not at the next tick. */
  wakeUp(): void {
    if (!this.mayWrite()) this.wake.abort();
  }

  stop(): Promise<void> {
    this.stopping = true;
    this.isCutOff = false;
    this.wake.abort();
    return this.finished;
  }

  private async run(): Promise<void> {
    const unsubscribe = this.fleet.store.subscribe(({ cluster, object }) => {
      if (cluster === HUB && object?.kind === "Lease" && object.metadata.name === this.record.name) {
        this.observe(object);
        if (object.spec.holderIdentity !== this.identity && revisionOf(object) > (this.heldAt ?? Infinity))
          this.resign();
        if (!object.spec.holderIdentity) this.wakeUp();
      }
    });
    while (!this.stopping) {
      this.wake = new AbortController();
      await this.attempt(() => this.options.wanted());
      if (!this.stopping) await pause(RENEW_MS, this.wake.signal);
    }
    for (let tries = 0; this.mayBeHolder && tries < RELEASE_TRIES; tries++) await this.attempt(() => false);
    this.idle = true;
    this.writableUntil = 0;
    unsubscribe();
  }

  private async attempt(isWanted: () => boolean): Promise<void> {
    try {
      const wanted = isWanted();
      this.idle = !wanted;
      if (wanted || this.mayBeHolder) this.mayBeHolder = await this.step(wanted);
      this.problem = undefined;
      this.unanswered = 0;
    } catch (error) {
      this.unanswered = isOutage(error) ? this.unanswered + 1 : 0;
      logIfUnexpected(`holding the Lease ${this.record.name}`, error);
      const problem = `The Lease ${this.fleet.routes.leaseNamespace}/${this.record.name} cannot be held. ${messageOf(error)}`;
      if (statusOf(error) !== 409 && problem !== this.problem) this.options.log(problem);
      if (statusOf(error) !== 409) this.problem = problem;
    }
    this.setCutOff(this.heldAt !== undefined && !this.holdsLease() && this.unanswered >= UNANSWERED_IN_OUTAGE);
  }

  private setCutOff(cutOff: boolean): void {
    if (cutOff === this.isCutOff || this.stopping) return;
    this.isCutOff = cutOff;
    this.options.onCutOff?.();
  }

  private resign(): void {
    this.heldAt = undefined;
    this.writableUntil = 0;
    this.setCutOff(false);
  }

  /** Expiry is judged by our own clock, from when we saw the record change. */
  private observe({ spec }: Lease): number {
    const record = `${spec.holderIdentity} ${spec.renewTime}`;
    if (record !== this.seen.record) this.seen = { record, at: performance.now() };
    return performance.now() - this.seen.at;
  }

  /** Returns whether the Lease names us afterwards. */
  private async step(wanted: boolean): Promise<boolean> {
    const { role } = this.options;
    const lease = await this.record.read();
    if (!lease) return wanted && this.hold(undefined);
    const holder = lease.spec.holderIdentity;
    const requested = role === "serve" && ANNOTATION.wantedBy in lease.metadata.annotations;
    const unchangedMs = this.observe(lease);
    if (holder === this.identity) return wanted && !requested ? this.hold(lease) : this.release(lease);

    this.resign();
    if (!wanted) return false;
    const durationMs = (lease.spec.leaseDurationSeconds ?? 0) * 1000 || DURATION_MS;
    const lapsed =
      unchangedMs >= durationMs || Date.now() > (timeOf(lease.spec.renewTime) ?? 0) + durationMs + LONG_EXPIRED_MS;
    if (lapsed || (!holder && !requested)) return this.hold(lease);
    if (role === "watch" && holder?.startsWith("serve/") && !(ANNOTATION.wantedBy in lease.metadata.annotations)) {
      await this.record.askFor(this.identity);
    }
    return false;
  }

  private async hold(lease: Lease | undefined): Promise<boolean> {
    const { log, onLeading, duty = "this engine now writes" } = this.options;
    const taking = lease?.spec.holderIdentity !== this.identity;
    const sent = performance.now();
    this.mayBeHolder = true;
    const held = await this.record.hold(lease, this.identity);
    this.heldAt = revisionOf(held);
    const resumed = !this.mayWrite();
    this.writableUntil = sent + RENEW_DEADLINE_MS;
    if (taking) log(`Holding the Lease: ${duty}.`);
    if (resumed) onLeading();
    return true;
  }

  private async release(lease: Lease): Promise<boolean> {
    this.draining = true;
    await this.options.drain().finally(() => {
      this.resign();
      this.draining = false;
    });
    await this.record.release(lease);
    this.options.log("Gave up the Lease.");
    return false;
  }
}
