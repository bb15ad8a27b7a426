import type { History, Moment } from "@/core/api/types";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { SERVICE_KINDS, serviceKindDeclaredBy } from "@/core/fleet/service-kinds";
import { parseTopic } from "@/core/fleet/topics";
import { membersOf } from "@/core/flow/members";
import { type ServiceName, timeOf } from "@/core/objects/meta";
import { MAX_MOMENTS, type Remembered, remember, trimMoments } from "@/core/report/history";
import { getOrCreate } from "@/core/util/collections";
import type { LiveFleet } from "../fleet/live-fleet";
import type { Monitor } from "../fleet/monitor";
import { guarded } from "../unexpected";
import { type KubernetesEvent, watchEvents } from "./event-watch";

const MAX_EVENTS = 30;

/** Keeps each service's recent history in memory. It begins when the server starts. */
export class Recorder {
  private readonly since = Date.now();
  private readonly histories = new Map<string, Remembered>();
  /** By service, and then by the Event's UID, because an Event that repeats is sent again under the same UID. */
  private readonly events = new Map<string, Map<string | undefined, Moment>>();
  private readonly unreadable = new Set<string | undefined>();
  private readonly lifetime = new AbortController();

  constructor(
    private readonly fleet: LiveFleet,
    private readonly monitor: Monitor,
  ) {
    monitor.subscribe(({ services }) => {
      for (const topic of services)
        guarded(`recording the timeline of ${topic}`, () => this.recordDiagnoses(parseTopic(topic)));
    });
    for (const namespace of fleet.routes.namespaces ?? [undefined])
      void watchEvents(fleet.routes.hub, namespace, this.lifetime.signal, {
        add: (event) => this.recordEvent(event),
        readable: (is) => (is ? this.unreadable.delete(namespace) : this.unreadable.add(namespace)),
      });
  }

  historyOf(id: ServiceId, withEvents: boolean): History & { eventsRead: boolean } {
    const { samples = [], moments = [] } = this.histories.get(serviceKey(id)) ?? {};
    const events = withEvents ? (this.events.get(serviceKey(id))?.values() ?? []) : [];
    return {
      since: this.since,
      samples,
      eventsRead: withEvents && !this.unreadable.has(undefined) && !this.unreadable.has(id.namespace),
      moments: trimMoments(
        [...moments, ...events].sort((a, b) => a.at - b.at),
        MAX_MOMENTS,
      ),
    };
  }

  close = () => this.lifetime.abort();

  private recordDiagnoses(name: ServiceName): void {
    const diagnoses = this.monitor.named(name, false);
    for (const kind of SERVICE_KINDS) {
      const key = serviceKey({ ...name, kind });
      const diagnosis = diagnoses.find(({ flow }) => flow.id.kind === kind);
      if (!diagnosis) {
        this.histories.delete(key);
        this.events.delete(key);
      } else if (
        !this.fleet.isLoading() &&
        !membersOf(diagnosis.flow).some(({ unreadable }) => unreadable?.why === "loading")
      )
        this.histories.set(
          key,
          remember(
            this.histories.get(key) ?? { since: this.since, samples: [], moments: [] },
            diagnosis,
            Date.now(),
            this.histories.size,
          ),
        );
    }
  }

  private recordEvent({
    metadata: { uid },
    type,
    reason,
    message,
    lastTimestamp,
    eventTime,
    involvedObject: { kind = "", namespace = "", name = "" },
  }: KubernetesEvent): void {
    // An Event about the Service concerns every service of that name, and one about a declaration only its own.
    const declared = serviceKindDeclaredBy(kind);
    if (!declared && kind !== "Service") return;
    for (const {
      flow: { id },
    } of this.monitor.named({ namespace, name })) {
      if (declared && declared !== id.kind) continue;
      const events = getOrCreate(this.events, serviceKey(id), () => new Map<string | undefined, Moment>());
      events.delete(uid);
      events.set(uid, {
        at: timeOf(lastTimestamp ?? eventTime) ?? Date.now(),
        source: "event",
        state: type === "Warning" ? "warning" : "waiting",
        text: `${reason}: ${message}`,
      });
      if (events.size > MAX_EVENTS) events.delete(events.keys().next().value);
    }
  }
}
