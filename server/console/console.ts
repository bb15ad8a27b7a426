import { offerChanges } from "@/core/change/propose";
import { HEALTHS } from "@/core/diagnosis/health";
import { isPlainHub } from "@/core/fleet/hub";
import { type ServiceKind, type ServiceName, serviceKey } from "@/core/fleet/service-id";
import { serviceTopic } from "@/core/fleet/topics";
import { formOptions } from "@/core/form/options";
import { msg } from "@/core/language/text";
import { clusterViews } from "@/core/report/clusters";
import { clusterReport, feedsOf } from "@/core/report/fleet";
import { report, summarize } from "@/core/report/report";
import { search } from "@/core/report/search";
import type { FleetStatus, ServiceReport } from "@/core/report/types";
import { byText } from "@/core/util/collections";
import type { Changes } from "../change/changes";
import { type Fleet, noticingBlindSpots } from "../fleet/fleet";
import { LiveFleet } from "../fleet/live-fleet";
import { Monitor, type MonitorEvent } from "../fleet/monitor";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { Problem, problemOf } from "../problem";
import { packArchive } from "../snapshot/archive";
import { capture } from "../snapshot/capture";
import type { SyncControl } from "../sync/control";
import { until } from "../timing";
import { objectYaml } from "./object-yaml";
import { Recorder } from "./recorder";
import { shareableServices } from "./shareable-services";

const WARM_UP_MS = 3000;
const SNAPSHOT_LOAD_MS = 15_000;

interface Writer {
  sync: SyncControl;
  changes: Changes;
}

export interface ConsoleOptions {
  graceMs: number;
  notice?: string;
  /** Absent in a console that may not write. */
  writer?: Writer;
}

/** All that the pages, routes and actions can ask of one fleet. */
export class Console {
  private readonly monitor: Monitor;
  private readonly live?: LiveFleet;
  private readonly recorder?: Recorder;
  private readonly warmBy = Date.now() + WARM_UP_MS;

  constructor(
    private readonly fleet: Fleet,
    private readonly options: ConsoleOptions,
  ) {
    this.live = fleet instanceof LiveFleet ? fleet : undefined;
    this.monitor = new Monitor(fleet, this.live ? options.graceMs : 0);
    this.recorder = this.live && new Recorder(this.live, this.monitor);
  }

  status(): FleetStatus {
    const { fleet, live, options } = this;
    return {
      controlPlane: fleet.controlPlane,
      source: live ? "live" : "snapshot",
      takenAt: live ? undefined : new Date(fleet.now()).toISOString(),
      plainHub: isPlainHub(fleet) || undefined,
      readOnly: !options.writer,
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

  cluster(name: string) {
    const cluster = this.clusters().find((each) => each.role === "member" && each.name === name);
    if (!cluster) throw new Problem(msg`No member named ${name} is known.`, { status: 404 });
    return { cluster, ...clusterReport(this.monitor.all(), name) };
  }

  feeds = () => feedsOf(this.monitor.all());

  search = (text: string) => search(this.monitor.all(), this.fleet.members(), text);

  async history(name: ServiceName, kind?: ServiceKind) {
    if (!this.recorder) throw new Problem(msg`A snapshot is one moment, and has no timeline.`, { status: 404 });
    return { ...(await this.recorder.historyOf(await this.service(name, kind))), now: Date.now() };
  }

  objectYaml = async (key: string, name: ServiceName, kind?: ServiceKind) =>
    objectYaml(this.fleet, this.live, await this.service(name, kind), key);

  formOptions = (chosen?: string) => formOptions(this.fleet, shareableServices(this.fleet), chosen, this.fleet.now());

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
        ...offerChanges(diagnosis, report(diagnosis)),
        otherKind: this.monitor.named(name).find((other) => other !== diagnosis)?.flow.id.kind,
      };
    const { problem, loading } = this.status();
    if (problem || loading)
      throw new Problem(problem?.message ?? msg`The control plane is still being read.`, { ...problem, status: 503 });
    throw new Problem(
      msg`There is no multi-cluster service ${serviceTopic(name)}${kind ? msg` of kind ${kind}` : ""}.`,
      {
        status: 404,
        nextStep: msg`It may have been deleted. Look for it in the list of services.`,
      },
    );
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

  /** The only way to a write, so that read-only is enforced in one place. */
  writer(): Writer {
    const { writer } = this.options;
    if (writer) return writer;
    throw new Problem(this.live ? msg`This console is read-only.` : msg`A snapshot is read-only.`, {
      status: 403,
      nextStep: this.live && msg`Start it without --read-only to make changes.`,
    });
  }

  close(): void {
    this.monitor.close();
  }
}
