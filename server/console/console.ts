import type { FleetStatus, History } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { proxyOutage } from "@/core/fleet/cluster-proxy";
import { isPlainHub } from "@/core/fleet/hub";
import { HUB } from "@/core/fleet/reader";
import type { ServiceKind } from "@/core/fleet/service-kinds";
import { CLUSTER_TOPIC, PART_LEASES_TOPIC, singletonTopic } from "@/core/fleet/topics";
import { CONTROLLER_LEASE } from "@/core/objects/keys";
import { WORKLOAD_KINDS } from "@/core/objects/kinds";
import type { ServiceName } from "@/core/objects/meta";
import type { Survey } from "@/core/problems/survey";
import { clusterViews } from "@/core/report/clusters";
import { LastAnswers } from "../access/last-answers";
import { Reviews } from "../access/reviews";
import { Rights } from "../access/rights";
import type { OutageAccess } from "../auth/outage-access";
import type { Viewer } from "../auth/viewer";
import type { Writing } from "../change/writing";
import { EarlyReads } from "../fleet/early-reads";
import type { Fleet } from "../fleet/fleet";
import { LiveFleet } from "../fleet/live-fleet";
import { Monitor } from "../fleet/monitor";
import type { Journal, JournalSettings } from "../history/journal";
import { Recorder } from "../history/recorder";
import { until } from "../timing";
import type { Tester } from "../traffic/tester";

/** A small fleet's lists arrive within this time, and then nothing need be read twice. */
const WAIT_FOR_LISTS_MS = 200;
/** It is better to wait briefly for a complete answer than to send one that says "loading". */
const WAIT_FOR_EARLY_READS_MS = 2500;

export interface ConsoleOptions {
  graceMs: number;
  notice?: string;
  /** Shows members' objects to users without the right to `clusters/proxy`. */
  proxyWaived?: boolean;
  /** Absent in a console that may not write. */
  writer?: Writing;
  /** Absent too where traffic tests are turned off. `probesRefused` then says why. */
  tester?: Tester;
  probesRefused?: string;
  outageAccess?: OutageAccess;
  /** Absent where no history is recorded. */
  history?: JournalSettings;
  /** Takes the writes that are made for users, where no history is recorded. */
  notes?: Pick<Journal, "note">;
  /** What a snapshot holds of the histories of its services, by their keys. */
  savedHistories?: ReadonlyMap<string, History>;
}

/** What all users of one fleet share. Pages, routes and actions reach it only through a user's view. */
export class Console {
  readonly monitor: Monitor;
  readonly live?: LiveFleet;
  readonly recorder?: Recorder;
  readonly graceMs: number;
  private readonly reviews: Reviews;
  private readonly early?: EarlyReads;

  constructor(
    readonly fleet: Fleet,
    readonly options: ConsoleOptions,
  ) {
    this.reviews = new Reviews(undefined, options.outageAccess && new LastAnswers(options.outageAccess.keepMs));
    this.live = fleet instanceof LiveFleet ? fleet : undefined;
    this.graceMs = this.live ? options.graceMs : 0;
    // An engine or a gateway has no use for these, and no right to them.
    this.live?.watchOnHub("TrafficEvent");
    this.monitor = new Monitor(fleet, this.graceMs);
    this.early = this.live && new EarlyReads(this.live, this.graceMs);
    // Only the pages read workloads and all of Karmada's Leases. Watching them from the start means that a visitor never waits for them, or causes a request.
    for (const kind of WORKLOAD_KINDS) this.live?.read(HUB, kind, CLUSTER_TOPIC);
    for (const topic of [singletonTopic(CONTROLLER_LEASE), PART_LEASES_TOPIC]) this.live?.read(HUB, "Lease", topic);
    // A snapshot never changes, so all of it is diagnosed before the first page is served.
    if (!this.live) this.monitor.all(Infinity);
    const watched = {
      monitor: this.monitor,
      survey: () => this.survey(this.monitor.all(0)),
      isReading: this.isReading,
    };
    this.recorder = this.live && options.history && new Recorder(this.live, watched, options.history);
  }

  get notes() {
    return this.recorder?.journal ?? this.options.notes;
  }

  /** Whether the list of services is still growing. */
  isListing = () => this.live?.isLoading() || this.monitor.isCatchingUp();

  /** Whether some cluster has yet to be read, or some service to be diagnosed in full. */
  isReading = () =>
    this.isListing() ||
    this.live?.progress() !== undefined ||
    this.monitor.all(0).some(({ awaitsFirstRead }) => awaitsFirstRead);

  rightsOf = (viewer: Viewer | undefined) => new Rights(viewer, this.reviews, this.options.proxyWaived === true);

  status(): FleetStatus {
    const { fleet, live, options } = this;
    const outage = live && proxyOutage(live);
    const access = options.outageAccess?.granted();
    return {
      controlPlane: fleet.controlPlane,
      source: live ? "live" : "snapshot",
      takenAt: live ? undefined : new Date(fleet.now()).toISOString(),
      plainHub: isPlainHub(fleet) || undefined,
      readOnly: !options.writer || access !== undefined,
      outageAccess: access && {
        since: new Date(access.since).toISOString(),
        until: new Date(access.until).toISOString(),
      },
      notice: options.notice,
      probesRefused: options.probesRefused,
      loading: live?.isLoading() ?? false,
      progress: live?.progress(),
      problem: live?.hubProblem(),
      degraded: outage?.part === "aggregated-apiserver" ? outage.message : undefined,
    };
  }

  /** By default it is of the whole fleet. */
  survey(
    diagnoses = this.monitor.all(),
    clusters = clusterViews(this.fleet, (cluster) => this.fleet.contact(cluster)),
  ): Survey {
    return {
      fleet: this.fleet,
      now: this.fleet.now(),
      diagnoses,
      everyDiagnosis: this.monitor.all(0),
      clusters,
      hubProblem: this.live?.hubProblem(),
    };
  }

  async diagnosis(name: ServiceName, kinds: ServiceKind[]): Promise<Diagnosis | undefined> {
    const find = (diagnoses = this.monitor.named(name)) => diagnoses.find(({ flow }) => kinds.includes(flow.id.kind));
    const isRead = () => !this.live?.isLoading() && !find()?.awaitsFirstRead;
    if (isRead() || (await until(isRead, WAIT_FOR_LISTS_MS))) return find();
    const early = await this.early?.diagnose(name, WAIT_FOR_EARLY_READS_MS);
    return (!isRead() && find(early)) || find();
  }

  async close(): Promise<void> {
    this.monitor.close();
    this.early?.close();
    await this.recorder?.close();
  }
}
