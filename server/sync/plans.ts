import { madeFor } from "@/core/fleet/belonging";
import { whyNotPermitted } from "@/core/fleet/permitted";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import { parseServiceKey, type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { isServiceKind, SERVICE_KINDS } from "@/core/fleet/service-kinds";
import { isServiceTopic, parseTopic, serviceTopic, topicsOf } from "@/core/fleet/topics";
import { ageing, type FirstSeen } from "@/core/flow/ages";
import { ANNOTATION } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import type { Metadata } from "@/core/objects/meta";
import { isFairleadCopy } from "@/core/objects/slices";
import { isForLackOfReads, type Plan, type PlanOptions } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { type Computed, ServiceLoop } from "../fleet/service-loop";
import type { StoreChange } from "../fleet/store";
import { planFor } from "./planning";

export interface PlanSettings {
  graceMs: number;
  namespaces?: readonly string[];
  /** Restricts the engine to one service, by its key. */
  only?: string;
}

interface Planned {
  /** Undefined while the planner throws. Nothing is written or deleted without a plan. */
  plan?: Plan;
  /** The service has opted in, or something is left to do for it. */
  active: boolean;
  firstSeen?: FirstSeen;
  /** The plan saw every cluster, so a gap that the next plan finds has only just opened. */
  watched: boolean;
  /** For each pair of provider and consumer, when we last had a copy there. */
  coveredAt: Map<string, number>;
}

/** Our own writes come back through the watches. Planning again for them can wait. */
const isEcho = (change: StoreChange | undefined) =>
  change?.object?.kind === "EndpointSlice" && isFairleadCopy(change.object);

const MARKS = [ANNOTATION.sync, ANNOTATION.removeServices, ANNOTATION.adopt, ANNOTATION.owner];
/** The services that an object opts in, or was made for. */
function servicesOf(object: FleetObject): ServiceId[] {
  const { kind, metadata } = object;
  if (kind === "Lease" || !("finalizers" in metadata) || !MARKS.some((mark) => mark in metadata.annotations)) return [];
  if (isServiceKind(kind)) return [{ kind, namespace: metadata.namespace ?? "", name: metadata.name }];
  return topicsOf(object)
    .filter(isServiceTopic)
    .map((topic) => ({ ...parseTopic(topic), kind: madeFor(object.metadata as Metadata) }));
}

/**
 * The current plan of each service that has opted in, or for which an object of ours exists. Looking for those objects
 * is what finds the leftovers of a service that was deleted while no engine ran.
 */
export class SyncPlans {
  private readonly loop: ServiceLoop<Planned>;

  constructor(
    fleet: ConnectedFleet,
    private readonly settings: PlanSettings,
    onStale: (key: string, urgent: boolean) => void,
    private readonly isCutOff: () => boolean,
  ) {
    this.loop = new ServiceLoop<Planned>(fleet, {
      describe: (key) => `planning the sync of ${serviceTopic(parseServiceKey(key))}`,
      compute: (key, reader, previous) => this.compute(key, reader, previous),
      // It stays active, so that the engine keeps the Lease and can publish the failure.
      fallback: (_, previous) => ({ coveredAt: new Map(), ...previous, plan: undefined, active: true, watched: false }),
      onStale: (key, change) => onStale(key, !isEcho(change)),
      onChange: ({ object }) => object && this.discover(object),
    });
    for (const cluster of [HUB, ...fleet.members()]) {
      for (const kind of [...SERVICE_KINDS, "Service", "EndpointSlice", "Work"] as const) {
        for (const object of fleet.store.all(cluster, kind)) this.discover(object);
      }
    }
  }

  anyActive = () => this.loop.values().some(({ active }) => active);

  current = (key: string): Plan | undefined => this.loop.current(key)?.plan;

  /** Whether the planner threw when it last ran for this service. */
  hasFailed(key: string): boolean {
    const planned = this.loop.last(key);
    return planned !== undefined && !planned.plan;
  }

  invalidateAll(): void {
    for (const key of this.loop.keys()) this.loop.invalidate(key);
  }

  optionsFor(key: string): PlanOptions {
    const { graceMs, namespaces } = this.settings;
    const planned = this.loop.last(key);
    const now = Date.now();
    const recent = [...(planned?.coveredAt ?? [])].filter(([, at]) => now - at < graceMs).map(([pair]) => pair);
    return {
      namespaces,
      cutOff: this.isCutOff(),
      recentlyCovered: new Set(recent),
      ages: ageing({ now, graceMs, previous: planned?.firstSeen, watched: planned?.watched === true }),
    };
  }

  close = () => this.loop.close();

  private compute(key: string, reader: FleetReader, previous: Planned | undefined): Computed<Planned> {
    const now = Date.now();
    const options = this.optionsFor(key);
    const { flow, plan } = planFor(reader, parseServiceKey(key), now, options);
    const { optedIn } = flow.declaration;
    const annotations = flow.declaration.annotated?.metadata.annotations ?? {};
    const asked = optedIn || ANNOTATION.removeServices in annotations || ANNOTATION.adopt in annotations;
    const active = plan.changes.length > 0 || (asked && !whyNotPermitted(flow.id, options.namespaces));
    if (!active && plan.holds.length === 0) return { value: undefined };

    const coveredAt = previous?.coveredAt ?? new Map<string, number>();
    for (const pair of plan.covered) coveredAt.set(pair, now);
    // Once Karmada has taken a pair back, its next gap waits for the grace period again.
    for (const pair of plan.handedBack) coveredAt.delete(pair);
    const watched = optedIn && !plan.holds.some(isForLackOfReads);
    const dueAt = options.ages.dueAt();
    return {
      value: { plan, active, watched, coveredAt, firstSeen: options.ages.firstSeen },
      expiresInMs: dueAt && dueAt - now + 1,
    };
  }

  private discover(object: FleetObject): void {
    for (const key of servicesOf(object).map(serviceKey)) {
      if (!this.loop.has(key) && (this.settings.only ?? key) === key) this.loop.invalidate(key);
    }
  }
}
