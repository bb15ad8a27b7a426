import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { DrainMark } from "@/core/api/types";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { HUB } from "@/core/fleet/reader";
import type { Counts } from "@/core/flow/types";
import { karmadaParts } from "@/core/problems/parts";
import { problemsOf } from "@/core/problems/problems";
import type { Survey } from "@/core/problems/survey";
import { drainMarks } from "@/core/report/drain-marks";
import { groupBy } from "@/core/util/collections";
import type { LiveFleet } from "../fleet/live-fleet";
import type { EngineObserver } from "../sync/engine";

type Sample<Label extends string> = [labels: Record<Label, string>, value: number];

/** Prometheus metrics. Gauges are worked out when they are scraped, so that a deleted service leaves no series behind. */
export class Metrics {
  private readonly registry = new Registry();
  readonly contentType = this.registry.contentType;

  constructor(fleet: LiveFleet) {
    collectDefaultMetrics({ register: this.registry });
    const contacts = () =>
      [HUB, ...fleet.members()]
        .filter((name) => fleet.access(name).route !== "none")
        .map((name) => ({ cluster: name === HUB ? fleet.controlPlane : name, ...fleet.contact(name) }));
    this.gauge(
      "cluster_readable",
      "1 while the cluster's watches are current. A member with no route has no series",
      ["cluster"],
      () => contacts().map(({ cluster, problem }) => [{ cluster }, Number(!problem)]),
    );
    this.gauge("cluster_last_heard_timestamp_seconds", "When the cluster's apiserver last answered", ["cluster"], () =>
      contacts().flatMap(({ cluster, heardAt }) => (heardAt ? [[{ cluster }, Date.parse(heardAt) / 1000]] : [])),
    );
  }

  render = () => this.registry.metrics();

  ofServices(diagnoses: () => readonly Diagnosis[]): void {
    const ID = ["kind", "service_namespace", "service"] as const;
    const idOf = ({ flow: { id } }: Diagnosis) => ({
      kind: id.kind,
      service_namespace: id.namespace,
      service: id.name,
    });
    const perConsumer = (name: string, help: string, field: keyof Counts) =>
      this.gauge(name, `${help}. A count that cannot be known has no series`, [...ID, "consumer"], () =>
        diagnoses().flatMap((each) =>
          each.flow.consumers.flatMap((consumer): Sample<(typeof ID)[number] | "consumer">[] => {
            const value = consumer[field];
            return value === null ? [] : [[{ ...idOf(each), consumer: consumer.cluster }, value]];
          }),
        ),
      );
    this.gauge("service_health", "1, with the service's health as a label", [...ID, "health"], () =>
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
      this.gauge(name, `${help}. A cluster with no drain on record has no series`, ["cluster"], () =>
        drainMarks(diagnoses()).map((mark) => [{ cluster: mark.cluster }, value(mark)]),
      );
    perDrain("drained_services", "Services that the cluster is drained from", ({ services }) => services);
    perDrain("drained_services_in_use", "Of those, the ones that still use its endpoints", ({ inUse }) => inUse);
    perDrain("drained_since_timestamp_seconds", "When the cluster was drained", ({ at }) => Date.parse(at) / 1000);
    this.gauge("findings", "Current findings that are root causes", ["code", "severity"], () =>
      [
        ...groupBy(
          diagnoses().flatMap(({ findings }) => findings.filter(({ rootCause }) => rootCause)),
          ({ code, severity }) => `${code} ${severity}`,
        ).values(),
      ].map((group) => [{ code: group[0].code, severity: group[0].severity }, group.length]),
    );
  }

  ofProblems(survey: () => Survey): void {
    this.gauge(
      "problems",
      "Causes in the fleet, however many services each touches",
      ["code", "severity", "cluster"],
      () =>
        [
          ...groupBy(
            problemsOf(survey(), { services: 0 }).problems,
            ({ code, severity, cluster }) => `${code} ${severity} ${cluster}`,
          ).values(),
        ].map((group) => [
          { code: group[0].code, severity: group[0].severity, cluster: group[0].cluster ?? "" },
          group.length,
        ]),
    );
    this.gauge(
      "karmada_up",
      "1 while a part of Karmada is up, and 0 while it is down. An unknown one has no series",
      ["part", "cluster"],
      () =>
        karmadaParts(survey())
          .filter(({ status }) => status !== "unknown")
          .map(({ part, cluster = "", status }) => [{ part, cluster }, Number(status === "up")]),
    );
  }

  ofLease(lease: string, held: () => boolean): void {
    this.gauge("lease_held", "1 while this process holds the Lease, and so writes", ["lease"], () => [
      [{ lease }, Number(held())],
    ]);
  }

  ofRememberedState(ageMs: () => number | undefined): void {
    this.gauge("gateway_remembered", "1 while the gateway serves what its last run saved", [], () => [
      [{}, Number(ageMs() !== undefined)],
    ]);
    this.gauge("gateway_remembered_age_seconds", "The age of that state, and 0 while none is served", [], () => [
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

  private gauge<Label extends string>(
    name: string,
    help: string,
    labelNames: readonly Label[],
    samples: () => Sample<Label>[],
  ): void {
    new Gauge({
      name: `fairlead_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      collect() {
        this.reset();
        for (const [labels, value] of samples()) this.set(labels, value);
      },
    });
  }
}
