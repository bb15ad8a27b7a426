import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { type Followed, follow } from "@/core/diagnosis/follow";
import { servicesNamed } from "@/core/fleet/discover";
import { HUB } from "@/core/fleet/reader";
import { serviceKey } from "@/core/fleet/service-id";
import { isServiceTopic, parseTopic, serviceTopic } from "@/core/fleet/topics";
import type { Kind } from "@/core/objects/kinds";
import type { ServiceName } from "@/core/objects/meta";
import { sum } from "@/core/util/collections";
import { Dependencies } from "./dependencies";
import type { Fleet } from "./fleet";
import { subscribeToMeaning } from "./lease-changes";
import type { StoreChange } from "./store";

/** The kinds whose objects can reveal a service, declared or left over. */
export const REVEALING: Kind[] = ["MultiClusterService", "ServiceExport", "ServiceImport", "Work", "EndpointSlice"];

const COALESCE_MS = 20;
/** Requests are answered between slices of a long recomputation. */
const SLICE_MS = 15;

/** How long a request for all services works on a backlog before it takes what there is. */
const PATIENCE_MS = 10;

/** While lists keep arriving, most of a backlog would only be computed again, so they get most of the time. */
const LISTING_MS = 1000;
const YIELD_MS = 100;

/** A service with this many links takes long to compute, so it rests in between, the longer the more it has. */
const MANY_LINKS = 1000;
const REST_MS_PER_LINK = 0.1;

interface Entry {
  diagnoses: Diagnosis[];
  followed: Map<string, Followed>;
  timer?: NodeJS.Timeout;
  restsUntil?: number;
}

export interface MonitorEvent {
  /** `namespace/name` of the services whose diagnosis was renewed. */
  services: string[];
}

/** Keeps a diagnosis of every service current, recomputing only those that a change touches. */
export class Monitor {
  private readonly entries = new Map<string, Entry>();
  private readonly dirty = new Set<string>();
  private readonly renewed = new Set<string>();
  private readonly dependencies = new Dependencies();
  private readonly listeners = new Set<(event: MonitorEvent) => void>();
  private readonly unsubscribe: () => void;
  private listed?: Diagnosis[];
  private listedAt = 0;
  private flushTimer?: NodeJS.Timeout;

  /** A grace of 0 is none. */
  constructor(
    private readonly fleet: Fleet,
    private readonly graceMs: number,
  ) {
    this.unsubscribe = subscribeToMeaning(fleet, (change) => this.onChange(change));
    this.invalidate(fleet.store.serviceTopics(REVEALING));
  }

  subscribe(listener: (event: MonitorEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The same array until a service changes. While a backlog is worked off, some may be a moment old, or not there yet. */
  all(patienceMs = PATIENCE_MS): readonly Diagnosis[] {
    this.catchUp(patienceMs);
    this.listed ??= [...this.entries.values()].flatMap(({ diagnoses }) => diagnoses);
    return this.listed;
  }

  /** Whether some service may be yet to get its first diagnosis. */
  isCatchingUp = () => [...this.dirty].some((topic) => !this.entries.has(topic));

  named(name: ServiceName, fresh = true): Diagnosis[] {
    const topic = serviceTopic(name);
    if (fresh && this.dirty.has(topic)) this.recompute(topic);
    return this.entries.get(topic)?.diagnoses ?? [];
  }

  close(): void {
    this.unsubscribe();
    clearTimeout(this.flushTimer);
    for (const { timer } of this.entries.values()) clearTimeout(timer);
  }

  private onChange(change: StoreChange): void {
    const { cluster, kind, topics } = change;
    if (!topics) this.listedAt = performance.now();
    this.invalidate(this.dependencies.affectedBy(change));
    if (!REVEALING.includes(kind)) return;
    if (topics) this.invalidate(topics.filter(isServiceTopic));
    else if (cluster === HUB) this.invalidate(this.fleet.store.serviceTopics(REVEALING));
  }

  private invalidate(topics: Iterable<string>): void {
    for (const topic of topics) if (!this.postpone(topic)) this.dirty.add(topic);
    this.flushTimer ??= setTimeout(() => this.flush(), COALESCE_MS).unref();
  }

  private postpone(topic: string): boolean {
    const entry = this.entries.get(topic);
    const restMs = (entry?.restsUntil ?? 0) - performance.now();
    if (!entry || restMs <= 0) return false;
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => this.invalidate([topic]), restMs + 1).unref();
    return true;
  }

  private catchUp(budgetMs: number): void {
    const deadline = performance.now() + budgetMs;
    for (const topic of this.dirty) {
      if (performance.now() > deadline) return;
      this.recompute(topic);
    }
  }

  private flush(): void {
    this.flushTimer = undefined;
    this.catchUp(SLICE_MS);
    if (this.dirty.size > 0)
      this.flushTimer = setTimeout(
        () => this.flush(),
        performance.now() - this.listedAt < LISTING_MS ? YIELD_MS : 0,
      ).unref();
    const event = { services: [...this.renewed] };
    this.renewed.clear();
    if (event.services.length > 0) for (const listener of this.listeners) listener(event);
  }

  private recompute(topic: string): void {
    this.dirty.delete(topic);
    const previous = this.entries.get(topic);
    clearTimeout(previous?.timer);
    const reader = this.dependencies.track(topic, this.fleet);
    const now = this.fleet.now();
    const entry: Entry = { diagnoses: [], followed: new Map() };
    let dueAt = Infinity;
    for (const id of servicesNamed(reader, parseTopic(topic))) {
      const followed = follow(reader, id, now, this.graceMs, previous?.followed.get(serviceKey(id)));
      entry.diagnoses.push(followed.shown);
      entry.followed.set(serviceKey(id), followed);
      dueAt = Math.min(dueAt, followed.dueAt ?? Infinity);
    }
    const links = sum(entry.diagnoses.flatMap(({ flow }) => flow.consumers.map((each) => each.links.length)));
    if (links > MANY_LINKS) entry.restsUntil = performance.now() + links * REST_MS_PER_LINK;
    if (dueAt < Infinity) entry.timer = setTimeout(() => this.invalidate([topic]), dueAt - now + 1).unref();
    if (previous || entry.diagnoses.length > 0) {
      this.renewed.add(topic);
      this.listed = undefined;
    }
    if (entry.diagnoses.length > 0) this.entries.set(topic, entry);
    else {
      this.entries.delete(topic);
      this.dependencies.forget(topic);
    }
  }
}
