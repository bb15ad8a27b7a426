import { flatten, sumBy } from "es-toolkit";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import type { Followed } from "@/core/diagnosis/follow";
import { hasInternalError } from "@/core/findings/finding";
import { type FleetReader, HUB } from "@/core/fleet/reader";
import type { ServiceId } from "@/core/fleet/service-id";
import { isServiceTopic, parseTopic, serviceTopic } from "@/core/fleet/topics";
import { servicesNamed } from "@/core/mechanisms/discover";
import type { ServiceName } from "@/core/objects/meta";
import { isUnpacking } from "../event-loop";
import { guarded } from "../unexpected";
import { DISCOVERY_KINDS, followOrFail, internalErrorOf, likelyServices } from "./diagnoses";
import type { Fleet } from "./fleet";
import { subscribeIgnoringRenewals } from "./lease-changes";
import { type Computed, ServiceLoop } from "./service-loop";
import type { StoreChange } from "./store";

/** Changes that arrive within this time share one computation. */
const COALESCE_MS = 20;
/** A long backlog is computed in batches of this length, and requests are answered between them. */
const BATCH_MS = 15;

/** How long a request for all services works on a backlog before it takes what there is. */
const PATIENCE_MS = 10;

/** While lists keep arriving, most of a backlog would only be computed again. So the batches are then spaced out. */
const BATCH_GAP_WHILE_LISTING_MS = 200;

/** A service with this many pairs of provider and consumer is slow to compute, so it gets a cooldown. */
const MANY_LINKS = 1000;
const COOLDOWN_MS_PER_LINK = 0.1;

export interface MonitorEvent {
  /** `namespace/name` of the services whose diagnosis was renewed. */
  services: string[];
}

const previousOf = (previous: Followed[] | undefined, { kind }: ServiceId) =>
  previous?.find(({ shown }) => shown.flow.id.kind === kind);

/** A MultiClusterService and an import can share a name, and are then computed together. */
interface Namesakes {
  followed: Followed[];
  diagnoses: Diagnosis[];
}

/** Keeps a diagnosis of every service current, recomputing only those that a change touches. */
export class Monitor {
  private readonly loop: ServiceLoop<Namesakes>;
  private readonly renewed = new Set<string>();
  private readonly listeners = new Set<(event: MonitorEvent) => void>();
  private everyDiagnosis?: Diagnosis[];
  private flushTimer?: NodeJS.Timeout;

  /** A `graceMs` of 0 means no grace period. */
  constructor(
    private readonly fleet: Fleet,
    private readonly graceMs: number,
  ) {
    this.loop = new ServiceLoop<Namesakes>(fleet, {
      describe: (topic) => `looking for the services named ${topic}`,
      compute: (topic, reader, previous) => this.compute(topic, reader, previous?.followed),
      fallback: (topic, previous) => this.fallback(topic, previous?.followed),
      onStale: () => this.flushIn(COALESCE_MS),
      onChange: (change) => this.discover(change),
      subscribe: (listener) => subscribeIgnoringRenewals(fleet, listener),
    });
    this.invalidate(fleet.store.serviceTopics(DISCOVERY_KINDS));
  }

  subscribe(listener: (event: MonitorEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The same array until a service changes. While there is a backlog, a diagnosis may be a moment old, or missing. */
  all(patienceMs = PATIENCE_MS): readonly Diagnosis[] {
    this.loop.catchUp(patienceMs);
    this.everyDiagnosis ??= flatten(this.loop.values().map(({ diagnoses }) => diagnoses));
    return this.everyDiagnosis;
  }

  /** Whether some service may not have had its first diagnosis. */
  isCatchingUp = () => this.loop.hasUncomputed();

  named(name: ServiceName, fresh = true): Diagnosis[] {
    const topic = serviceTopic(name);
    return (fresh ? this.loop.current(topic) : this.loop.last(topic))?.diagnoses ?? [];
  }

  close(): void {
    this.loop.close();
    clearTimeout(this.flushTimer);
  }

  private discover({ cluster, kind, topics }: StoreChange): void {
    if (!DISCOVERY_KINDS.includes(kind)) return;
    if (topics) this.invalidate(topics.filter(isServiceTopic));
    else if (cluster === HUB) this.invalidate(this.fleet.store.serviceTopics(DISCOVERY_KINDS));
  }

  private invalidate(topics: Iterable<string>): void {
    for (const topic of topics) this.loop.invalidate(topic);
  }

  private flushIn(delayMs: number): void {
    this.flushTimer ??= setTimeout(() => this.flush(), delayMs).unref();
  }

  private flush(): void {
    this.flushTimer = undefined;
    guarded("diagnosing the services", () => this.loop.catchUp(BATCH_MS));
    if (this.loop.hasStale()) this.flushIn(isUnpacking() ? BATCH_GAP_WHILE_LISTING_MS : 0);
    const event = { services: [...this.renewed] };
    this.renewed.clear();
    if (event.services.length === 0) return;
    for (const listener of this.listeners) guarded("announcing new diagnoses", () => listener(event));
  }

  private compute(topic: string, reader: FleetReader, previous: Followed[] | undefined): Computed<Namesakes> {
    const now = this.fleet.now();
    const followed = servicesNamed(reader, parseTopic(topic)).map((id) =>
      followOrFail(reader, id, now, this.graceMs, previousOf(previous, id)),
    );
    if (!previous && followed.length === 0) return { value: undefined };
    const value = this.renew(topic, followed);
    const links = sumBy(value.diagnoses, ({ flow }) => sumBy(flow.consumers, (each) => each.links.length));
    return {
      value: followed.length > 0 ? value : undefined,
      failed: value.diagnoses.some(hasInternalError),
      expiresInMs: Math.min(...followed.map(({ dueAt = Infinity }) => dueAt)) - now + 1,
      cooldownMs: links > MANY_LINKS ? links * COOLDOWN_MS_PER_LINK : 0,
    };
  }

  /** It is not even known which services have this name, so those that had it before stay. */
  private fallback(topic: string, previous: Followed[] | undefined): Namesakes {
    const { fleet } = this;
    const ids = previous?.map(({ shown }) => shown.flow.id) ?? likelyServices(fleet, parseTopic(topic));
    return this.renew(
      topic,
      ids.map((id) => internalErrorOf(fleet, id, fleet.now(), previousOf(previous, id))),
    );
  }

  private renew(topic: string, followed: Followed[]): Namesakes {
    this.renewed.add(topic);
    this.everyDiagnosis = undefined;
    return { followed, diagnoses: followed.map(({ shown }) => shown) };
  }
}
