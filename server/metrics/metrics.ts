import { Counter, collectDefaultMetrics, Histogram } from "prom-client";
import type { DrainMark } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { HUB } from "@/core/fleet/reader";
import type { Counts } from "@/core/flow/types";
import { drainMarks } from "@/core/report/drain-marks";
import { groupBy } from "@/core/util/collections";
import type { LiveFleet } from "../fleet/live-fleet";
import type { EngineObserver } from "../sync/engine";
import { Gauges, type Sample, SERVICE_LABELS, serviceLabels } from "./gauges";
import { addProblemGauges, type ProblemSource } from "./problem-gauges";

/** The Prometheus metrics of one process. */
export class Metrics {
  private readonly gauges = new Gauges();
  private readonly registry = this.gauges.registry;
  private origin?: string;
  readonly contentType = this.registry.contentType;

  constructor(fleet: LiveFleet) {
    collectDefaultMetrics({ register: this.registry });
    const contacts = () =>
      [HUB, ...fleet.members()]
        .filter((name) => fleet.access(name).route !== "none")
        .map((name) => ({ cluster: name === HUB ? fleet.controlPlane : name, ...fleet.contact(name) }));
    this.gauges.add(
      "cluster_readable",
      "1 while the cluster's watches are current. A member with no route has no series",
      ["cluster"],
      () => contacts().map(({ cluster, problem }) => [{ cluster }, Number(!problem)]),
    );
    this.gauges.add(
      "cluster_last_heard_timestamp_seconds",
      "When the cluster's apiserver last answered",
      ["cluster"],
      () => contacts().flatMap(({ cluster, heardAt }) => (heardAt ? [[{ cluster }, Date.parse(heardAt) / 1000]] : [])),
    );
  }

  render = () => this.gauges.render();

  ofServices(diagnoses: () => readonly Diagnosis[]): void {
    const idOf = ({ flow }: Diagnosis) => serviceLabels(flow.id);
    const perConsumer = (name: string, help: string, field: keyof Counts) =>
      this.gauges.add(
        name,
        `${help}. A count that cannot be known has no series`,
        [...SERVICE_LABELS, "consumer"],
        () =>
          diagnoses().flatMap((each) =>
            each.flow.consumers.flatMap((consumer): Sample<(typeof SERVICE_LABELS)[number] | "consumer">[] => {
              const value = consumer[field];
              return value === null ? [] : [[{ ...idOf(each), consumer: consumer.cluster }, value]];
            }),
          ),
      );
    this.gauges.add("service_health", "1, with the service's health as a label", [...SERVICE_LABELS, "health"], () =>
      diagnoses().map((each) => [{ ...idOf(each), health: each.health }, 1]),
    );
    perConsumer("service_usable_endpoints", "Endpoints to which the consumer sends calls", "usable");
    perConsumer("service_live_endpoints", "Usable endpoints that their own cluster has ready", "live");
    perConsumer("service_dead_endpoints", "Usable endpoints that their own cluster no longer has", "dead");
    perConsumer("service_unverified_endpoints", "Usable endpoints whose own cluster was not read", "unverified");
    perConsumer(
      "service_missing_endpoints",
      "Ready endpoints of the providers that the consumer cannot use",
      "missing",
    );
    const perDrain = (name: string, help: string, value: (mark: DrainMark) => number) =>
      this.gauges.add(name, `${help}. A cluster with no drain on record has no series`, ["cluster"], () =>
        drainMarks(diagnoses()).map((mark) => [{ cluster: mark.cluster }, value(mark)]),
      );
    perDrain("drained_services", "Services that the cluster is drained from", ({ services }) => services);
    perDrain("drained_services_in_use", "Of those, the ones that still use its endpoints", ({ inUse }) => inUse);
    perDrain("drained_since_timestamp_seconds", "When the cluster was drained", ({ at }) => Date.parse(at) / 1000);
    this.gauges.add("findings", "Current findings that are root causes", ["code", "severity"], () =>
      [
        ...groupBy(
          diagnoses().flatMap(({ findings }) => findings.filter(({ rootCause }) => rootCause)),
          ({ code, severity }) => `${code} ${severity}`,
        ).values(),
      ].map((group) => [{ code: group[0].code, severity: group[0].severity }, group.length]),
    );
  }

  ofProblems(source: Omit<ProblemSource, "origin">): void {
    addProblemGauges(this.gauges, { ...source, origin: () => this.origin });
  }

  /** Only the origin is kept, so that no token gets into a link. */
  linkTo(address: URL | string): void {
    this.origin = new URL(address).origin;
  }

  ofHistory(isWritable: () => boolean): void {
    this.gauges.add("history_writable", "0 while the history's file cannot be written", [], () => [
      [{}, Number(isWritable())],
    ]);
  }

  ofLease(lease: string, held: () => boolean): void {
    this.gauges.add("lease_held", "1 while this process holds the Lease, and so writes", ["lease"], () => [
      [{ lease }, Number(held())],
    ]);
  }

  ofRememberedState(ageMs: () => number | undefined): void {
    this.gauges.add("gateway_remembered", "1 while the gateway serves what its last run saved", [], () => [
      [{}, Number(ageMs() !== undefined)],
    ]);
    this.gauges.add("gateway_remembered_age_seconds", "The age of that state, and 0 while none is served", [], () => [
      [{}, (ageMs() ?? 0) / 1000],
    ]);
  }

  ofEngine(): EngineObserver {
    const registers = [this.registry];
    const latency = new Histogram({
      registers,
      name: "fairlead_sync_latency_seconds",
      help: "From the engine's seeing a change to its write being answered",
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10, 30],
    });
    const writes = new Counter({
      registers,
      name: "fairlead_sync_writes_total",
      help: "Writes of the engine, by the member that they are for",
      labelNames: ["cluster", "action"],
    });
    const errors = new Counter({
      registers,
      name: "fairlead_sync_errors_total",
      help: "Attempts of the engine that failed",
      labelNames: ["cluster"],
    });
    return {
      wrote({ cluster, action }, seconds) {
        writes.inc({ cluster, action });
        latency.observe(seconds);
      },
      failed: (cluster) => errors.inc({ cluster }),
    };
  }
}
