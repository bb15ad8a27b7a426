import { HEALTHS } from "@/core/diagnosis/health";
import { HUB } from "@/core/fleet/reader";
import { type ServiceKind, type ServiceName, serviceKey } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import { formOptions } from "@/core/form/options";
import type { Intent } from "@/core/plan/types";
import { clusterViews } from "@/core/report/clusters";
import { report, summarize } from "@/core/report/report";
import type { FleetStatus, ServiceReport } from "@/core/report/types";
import { byText } from "@/core/util/collections";
import { type Fleet, noticingBlindSpots } from "../fleet/fleet";
import { LiveFleet } from "../fleet/live-fleet";
import { Monitor, type MonitorEvent } from "../fleet/monitor";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { Problem, problemOf } from "../problem";
import { packArchive } from "../snapshot/archive";
import { capture } from "../snapshot/capture";
import type { SyncControl } from "../sync/control";
import { until } from "../timing";
import { createService } from "./create-service";

const WARM_UP_MS = 3000;
const SNAPSHOT_LOAD_MS = 15_000;

export interface ConsoleOptions {
  graceMs: number;
  notice?: string;
  /** Absent in a console that may not write. */
  sync?: SyncControl;
}

/** All that the pages, routes and actions can ask of one fleet. */
export class Console {
  private readonly monitor: Monitor;
  private readonly live?: LiveFleet;
  private readonly warmBy = Date.now() + WARM_UP_MS;

  constructor(
    private readonly fleet: Fleet,
    private readonly options: ConsoleOptions,
  ) {
    this.live = fleet instanceof LiveFleet ? fleet : undefined;
    this.monitor = new Monitor(fleet, this.live ? options.graceMs : 0);
  }

  status(): FleetStatus {
    const { fleet, live, options } = this;
    return {
      controlPlane: fleet.controlPlane,
      source: live ? "live" : "snapshot",
      takenAt: live ? undefined : new Date(fleet.now()).toISOString(),
      readOnly: !options.sync,
      notice: options.notice,
      loading: live?.isLoading() ?? false,
      problem: live?.hubProblem(),
    };
  }

  subscribe = (listener: (event: MonitorEvent) => void) => this.monitor.subscribe(listener);

  services = () =>
    this.monitor
      .all()
      .map(summarize)
      .sort(byText((service) => `${HEALTHS.indexOf(service.health)} ${serviceKey(service)}`));

  clusters = () => clusterViews(this.fleet, (cluster) => this.fleet.contact(cluster));

  formOptions = () => formOptions(this.fleet, this.fleet.store.all(HUB, "Service"), this.fleet.now());

  async service(name: ServiceName, kind?: ServiceKind): Promise<ServiceReport> {
    const find = () => this.monitor.named(name).find(({ flow }) => !kind || flow.id.kind === kind);
    // Just after the start, a moment's wait gives a whole answer in place of a loading one.
    const warming = () =>
      this.live?.isLoading() ||
      (find() !== undefined &&
        noticingBlindSpots(this.fleet, (reader) => diagnoseOnce(this.fleet, name, 0, reader)).loading);
    if (Date.now() < this.warmBy) await until(() => !warming(), this.warmBy - Date.now());
    const diagnosis = find();
    if (diagnosis)
      return {
        ...report(diagnosis),
        otherKind: this.monitor.named(name).find((other) => other !== diagnosis)?.flow.id.kind,
      };
    const { problem, loading } = this.status();
    if (problem || loading)
      throw new Problem(problem?.message ?? "The control plane is still being read.", { ...problem, status: 503 });
    throw new Problem(`There is no multi-cluster service ${serviceTopic(name)}${kind ? ` of kind ${kind}` : ""}.`, {
      status: 404,
      nextStep: "It may have been deleted. Look for it in the list of services.",
    });
  }

  async snapshot(name?: ServiceName): Promise<Buffer> {
    const problem = this.live?.hubProblem();
    if (problem) throw problemOf(problem);
    if (name) await this.service(name);
    await until(
      () => !noticingBlindSpots(this.fleet, (reader) => diagnoseOnce(this.fleet, name, 0, reader).map(report)).loading,
      SNAPSHOT_LOAD_MS,
      200,
    );
    return packArchive(capture(this.fleet, name).files);
  }

  create = (form: unknown) => createService(this.writable().fleet, form);

  previewSync = (name: ServiceName, intent: Intent) => this.writable().sync.preview(name, intent);

  applySync = (name: ServiceName, intent: Intent, agreed: string[]) => this.writable().sync.apply(name, intent, agreed);

  close(): void {
    this.monitor.close();
  }

  private writable() {
    const {
      live,
      options: { sync },
    } = this;
    if (live && sync) return { fleet: live, sync };
    throw new Problem(live ? "This console is read-only." : "A snapshot is read-only.", {
      status: 403,
      nextStep: live && "Start it without --read-only to make changes.",
    });
  }
}
