import { HUB } from "@/core/fleet/reader";
import { isServiceTopic, topicsOf } from "@/core/fleet/topics";
import { ageing, type FirstSeen } from "@/core/flow/ages";
import { ANNOTATION } from "@/core/objects/keys";
import type { FleetObject } from "@/core/objects/kinds";
import { isFairleadCopy } from "@/core/objects/slices";
import { whyNotPermitted } from "@/core/plan/permitted";
import { isBlind, type Plan, type PlanOptions } from "@/core/plan/types";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { Dependencies } from "../fleet/dependencies";
import { planFor } from "./planning";

export interface PlanSettings {
  graceMs: number;
  namespaces?: readonly string[];
  /** Restricts the engine to one service's topic. */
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
const isMarked = ({ metadata }: FleetObject) =>
  "annotations" in metadata && MARKS.some((mark) => mark in metadata.annotations);

/** The current plan of each service that opted in, or of which we hold an object. Finding the latter is the sweep. */
export class Plans {
  private readonly tracked = new Map<string, Tracked>();
  private readonly dependencies = new Dependencies();
  private readonly unsubscribe: () => void;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly settings: PlanSettings,
    private readonly onStale: (topic: string, urgent: boolean) => void,
  ) {
    this.unsubscribe = fleet.store.subscribe((change) => {
      if (change.object) this.notice(change.object);
      const ownCopy = change.object?.kind === "EndpointSlice" && isFairleadCopy(change.object);
      for (const topic of this.dependencies.affectedBy(change)) this.invalidate(topic, !ownCopy);
    });
    for (const cluster of [HUB, ...fleet.members()]) {
      for (const kind of ["MultiClusterService", "Service", "EndpointSlice", "Work"] as const) {
        for (const object of fleet.store.all(cluster, kind)) this.notice(object);
      }
    }
  }

  topics = () => [...this.tracked.keys()];

  anyActive = () => [...this.tracked.values()].some(({ active }) => active);

  invalidate(topic: string, urgent = true): void {
    const tracked = this.tracked.get(topic);
    if (!tracked) return;
    tracked.plan = undefined;
    this.onStale(topic, urgent);
  }

  optionsFor(topic: string): PlanOptions {
    const { graceMs, namespaces } = this.settings;
    const tracked = this.tracked.get(topic);
    const now = Date.now();
    const recent = [...(tracked?.coveredAt ?? [])].filter(([, at]) => now - at < graceMs).map(([pair]) => pair);
    return {
      namespaces,
      recentlyCovered: new Set(recent),
      ages: ageing({ now, graceMs, previous: tracked?.firstSeen, watched: tracked?.watched === true }),
    };
  }

  current(topic: string): Plan | undefined {
    const tracked = this.tracked.get(topic);
    if (!tracked || tracked.plan) return tracked?.plan;
    const now = Date.now();
    const options = this.optionsFor(topic);
    const { flow, plan } = planFor(this.dependencies.track(topic, this.fleet), topic, now, options);
    const { optedIn, mcs } = flow.declaration;
    const blind = plan.holds.some(isBlind);
    for (const pair of plan.covered) tracked.coveredAt.set(pair, now);
    // A pair that Karmada has taken back waits for the grace again.
    for (const pair of plan.handedBack) tracked.coveredAt.delete(pair);
    const asked = optedIn || (mcs !== undefined && ANNOTATION.removeServices in mcs.metadata.annotations);
    Object.assign(tracked, {
      plan,
      firstSeen: options.ages.firstSeen,
      watched: optedIn && !blind,
      active: plan.changes.length > 0 || (asked && !whyNotPermitted(flow.id, options.namespaces)),
    });
    clearTimeout(tracked.timer);
    const dueAt = options.ages.dueAt();
    if (dueAt) tracked.timer = setTimeout(() => this.invalidate(topic), dueAt - now + 1).unref();
    if (!tracked.active && plan.holds.length === 0) {
      this.tracked.delete(topic);
      this.dependencies.forget(topic);
    }
    return plan;
  }

  close(): void {
    this.unsubscribe();
    for (const { timer } of this.tracked.values()) clearTimeout(timer);
  }

  private notice(object: FleetObject): void {
    if (object.kind === "Lease" || !isMarked(object)) return;
    for (const topic of topicsOf(object).filter(isServiceTopic)) {
      if (this.tracked.has(topic) || (this.settings.only ?? topic) !== topic) continue;
      this.tracked.set(topic, { active: false, watched: false, coveredAt: new Map() });
      this.onStale(topic, true);
    }
  }
}
