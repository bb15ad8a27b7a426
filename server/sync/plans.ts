import { madeFor } from "@/core/fleet/discover";
import { whyNotPermitted } from "@/core/fleet/permitted";
import { HUB } from "@/core/fleet/reader";
import { parseServiceKey, SERVICE_KINDS, type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { isServiceTopic, parseTopic, topicsOf } from "@/core/fleet/topics";
import { ageing, type FirstSeen } from "@/core/flow/ages";
import { annotated } from "@/core/flow/declaration";
import { ANNOTATION } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import type { Metadata } from "@/core/objects/meta";
import { isFairleadCopy } from "@/core/objects/slices";
import { isBlind, type Plan, type PlanOptions } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { Dependencies } from "../fleet/dependencies";
import { planFor } from "./planning";

export interface PlanSettings {
  graceMs: number;
  namespaces?: readonly string[];
  /** Restricts the engine to one service, by its key. */
  only?: string;
}

interface Tracked {
  plan?: Plan;
  /** It has opted in, or something is left to do for it. */
  active: boolean;
  firstSeen?: FirstSeen;
  watched: boolean;
  /** When we last held a copy for each pair. */
  coveredAt: Map<string, number>;
  timer?: NodeJS.Timeout;
}

const MARKS = [ANNOTATION.sync, ANNOTATION.removeServices, ANNOTATION.owner];
/** The services that an object opts in, or was made for. */
function servicesOf(object: FleetObject): ServiceId[] {
  const { kind, metadata } = object;
  if (kind === "Lease" || !("finalizers" in metadata) || !MARKS.some((mark) => mark in metadata.annotations)) return [];
  if (kind === "MultiClusterService" || kind === "ServiceImport")
    return [{ kind, namespace: metadata.namespace ?? "", name: metadata.name }];
  return topicsOf(object)
    .filter(isServiceTopic)
    .map((topic) => ({ ...parseTopic(topic), kind: madeFor(object.metadata as Metadata) }));
}

/** The current plan of each service that opted in, or of which we hold an object. Finding the latter is the sweep. */
export class Plans {
  private readonly tracked = new Map<string, Tracked>();
  private readonly dependencies = new Dependencies();
  private readonly unsubscribe: () => void;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly settings: PlanSettings,
    private readonly onStale: (key: string, urgent: boolean) => void,
  ) {
    this.unsubscribe = fleet.store.subscribe((change) => {
      if (change.object) this.notice(change.object);
      const ownCopy = change.object?.kind === "EndpointSlice" && isFairleadCopy(change.object);
      for (const key of this.dependencies.affectedBy(change)) this.invalidate(key, !ownCopy);
    });
    for (const cluster of [HUB, ...fleet.members()]) {
      for (const kind of [...SERVICE_KINDS, "Service", "EndpointSlice", "Work"] as const) {
        for (const object of fleet.store.all(cluster, kind)) this.notice(object);
      }
    }
  }

  keys = () => [...this.tracked.keys()];

  anyActive = () => [...this.tracked.values()].some(({ active }) => active);

  invalidate(key: string, urgent = true): void {
    const tracked = this.tracked.get(key);
    if (!tracked) return;
    tracked.plan = undefined;
    this.onStale(key, urgent);
  }

  optionsFor(key: string): PlanOptions {
    const { graceMs, namespaces } = this.settings;
    const tracked = this.tracked.get(key);
    const now = Date.now();
    const recent = [...(tracked?.coveredAt ?? [])].filter(([, at]) => now - at < graceMs).map(([pair]) => pair);
    return {
      namespaces,
      recentlyCovered: new Set(recent),
      ages: ageing({ now, graceMs, previous: tracked?.firstSeen, watched: tracked?.watched === true }),
    };
  }

  current(key: string): Plan | undefined {
    const tracked = this.tracked.get(key);
    if (!tracked || tracked.plan) return tracked?.plan;
    const now = Date.now();
    const options = this.optionsFor(key);
    const { flow, plan } = planFor(this.dependencies.track(key, this.fleet), parseServiceKey(key), now, options);
    const { optedIn } = flow.declaration;
    const blind = plan.holds.some(isBlind);
    for (const pair of plan.covered) tracked.coveredAt.set(pair, now);
    // A pair that Karmada has taken back waits for the grace again.
    for (const pair of plan.handedBack) tracked.coveredAt.delete(pair);
    const asked = optedIn || ANNOTATION.removeServices in (annotated(flow)?.metadata.annotations ?? {});
    Object.assign(tracked, {
      plan,
      firstSeen: options.ages.firstSeen,
      watched: optedIn && !blind,
      active: plan.changes.length > 0 || (asked && !whyNotPermitted(flow.id, options.namespaces)),
    });
    clearTimeout(tracked.timer);
    const dueAt = options.ages.dueAt();
    if (dueAt) tracked.timer = setTimeout(() => this.invalidate(key), dueAt - now + 1).unref();
    if (!tracked.active && plan.holds.length === 0) {
      this.tracked.delete(key);
      this.dependencies.forget(key);
    }
    return plan;
  }

  close(): void {
    this.unsubscribe();
    for (const { timer } of this.tracked.values()) clearTimeout(timer);
  }

  private notice(object: FleetObject): void {
    for (const key of servicesOf(object).map(serviceKey)) {
      if (this.tracked.has(key) || (this.settings.only ?? key) !== key) continue;
      this.tracked.set(key, { active: false, watched: false, coveredAt: new Map() });
      this.onStale(key, true);
    }
  }
}
