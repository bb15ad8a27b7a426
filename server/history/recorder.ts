import { isPlainHub } from "@/core/fleet/hub";
import { HUB } from "@/core/fleet/reader";
import { serviceKey } from "@/core/fleet/service-id";
import { SERVICE_KINDS, serviceKindDeclaredBy } from "@/core/fleet/service-kinds";
import { CLUSTER_TOPIC, parseTopic } from "@/core/fleet/topics";
import { lookAt } from "@/core/history/look";
import { EVERY_POLICY_KIND } from "@/core/history/versions";
import { TRAFFIC_REASON } from "@/core/objects/keys";
import { type ServiceName, timeOf } from "@/core/objects/meta";
import type { Survey } from "@/core/problems/survey";
import type { LiveFleet } from "../fleet/live-fleet";
import type { Monitor } from "../fleet/monitor";
import { pause } from "../timing";
import { guarded } from "../unexpected";
import { type KubernetesEvent, watchEvents } from "./event-watch";
import { HubObjects } from "./hub-objects";
import { Journal, type JournalSettings } from "./journal";
import { Recording } from "./recording";
import type { Past } from "./records";
import { isHalfRead } from "./service-tracker";
import { TransitionLog } from "./transition-log";

/** The problems are looked at, and the history is written, this often. So `kill -9` loses no more. */
const LOOK_MS = 1000;
const LOOK_WHILE_LOADING_MS = 50;
/** A process that has not looked for so long was suspended, as on a laptop that slept. */
const PAUSE_MS = 10_000;

interface Watched {
  monitor: Monitor;
  survey(): Survey;
  isReading(): boolean;
}

/** Watches the console's fleet, and hands what changes to the log and to the history. */
export class Recorder {
  readonly journal: Journal;
  private readonly objects: HubObjects;
  private readonly log = new TransitionLog();
  /** The namespaces whose Events cannot be read. Undefined stands for all. */
  private readonly eventsUnread = new Set<string | undefined>();
  private readonly lifetime = new AbortController();
  private lookedAt?: number;

  constructor(
    private readonly fleet: LiveFleet,
    private readonly watched: Watched,
    settings: JournalSettings,
  ) {
    this.journal = new Journal(settings, (past) => this.startRecording(past));
    this.objects = new HubObjects(fleet, (key) => this.journal.recording?.edits.compare(key, Date.now()));
    const unsubscribe = watched.monitor.subscribe(({ services }) => {
      for (const topic of services)
        guarded(`recording the timeline of ${topic}`, () => this.seeServices(parseTopic(topic)));
    });
    this.lifetime.signal.addEventListener("abort", unsubscribe);
    for (const namespace of fleet.routes.namespaces ?? [undefined])
      void watchEvents(fleet.routes.hub, namespace, this.lifetime.signal, {
        add: (event) => this.seeEvent(event),
        readable: (is) => (is ? this.eventsUnread.delete(namespace) : this.eventsUnread.add(namespace)),
      });
    void this.keepLooking();
  }

  readsEvents = (namespace: string) => !this.eventsUnread.has(undefined) && !this.eventsUnread.has(namespace);

  read: Journal["read"] = (ask) => this.journal.read(ask, this.lookedAt);

  async close(): Promise<void> {
    this.lifetime.abort();
    await this.journal.close(this.lookedAt ?? Date.now());
  }

  private async keepLooking(): Promise<void> {
    const { signal } = this.lifetime;
    while (!signal.aborted) {
      if (!this.fleet.isLoading() || this.lookedAt) guarded("recording the fleet's problems", () => this.look());
      await pause(this.lookedAt ? LOOK_MS : LOOK_WHILE_LOADING_MS, signal);
    }
  }

  private look(): void {
    const { fleet, watched, journal, lookedAt } = this;
    const now = Date.now();
    this.lookedAt = now;
    if (lookedAt && now - lookedAt > PAUSE_MS) void journal.interrupt("paused", lookedAt);
    try {
      // A diagnosis reads policies only when it needs them, and their changes are wanted all the time.
      if (!isPlainHub(fleet) && fleet.isHub())
        for (const kind of EVERY_POLICY_KIND) fleet.read(HUB, kind, CLUSTER_TOPIC);
      const look = lookAt(watched.survey(), {
        loading: watched.isReading(),
        covers: (namespace) => fleet.routes.namespaces?.includes(namespace) ?? true,
      });
      this.log.observe(look);
      journal.recording?.observe(look);
    } finally {
      void journal.flush(now);
    }
  }

  private startRecording(past: Past): Recording {
    const now = Date.now();
    const recording = new Recording(past, this.objects, now);
    for (const diagnosis of this.watched.monitor.all(0).filter((each) => !isHalfRead(each)))
      guarded("recording a timeline", () => recording.services.see(serviceKey(diagnosis.flow.id), diagnosis, now));
    return recording;
  }

  private seeServices(name: ServiceName): void {
    if (this.fleet.isLoading()) return;
    const diagnoses = this.watched.monitor.named(name, false);
    const services = this.journal.recording?.services;
    for (const kind of SERVICE_KINDS) {
      const service = serviceKey({ ...name, kind });
      const diagnosis = diagnoses.find(({ flow }) => flow.id.kind === kind);
      if (diagnosis && isHalfRead(diagnosis)) continue;
      this.log.see(service, diagnosis);
      if (diagnosis) services?.see(service, diagnosis, Date.now());
      else services?.lose(service, Date.now());
    }
  }

  private seeEvent({
    metadata,
    type,
    reason,
    message,
    source,
    lastTimestamp,
    eventTime,
    involvedObject,
  }: KubernetesEvent): void {
    const { kind = "", namespace = "", name = "" } = involvedObject;
    const { recording } = this.journal;
    // An Event about the Service concerns every service of that name, and one about a declaration only its own.
    const declared = serviceKindDeclaredBy(kind);
    // The result of a traffic test comes with the diagnosis, in every language.
    if (!recording || (!declared && kind !== "Service") || reason === TRAFFIC_REASON) return;
    const at = Math.min(Date.now(), timeOf(lastTimestamp ?? eventTime) ?? Infinity);
    const services = this.watched.monitor
      .named({ namespace, name })
      .flatMap(({ flow: { id } }) => (!declared || declared === id.kind ? serviceKey(id) : []));
    const state = type === "Warning" ? "warning" : "waiting";
    for (const service of services)
      recording.services.note(service, { at, source: "event", state, text: `${reason}: ${message}` }, metadata.uid);
    // The engine may run in another process, so its Events are what tells of its writes.
    if (source?.component === "fairlead" && reason === "Synced" && services.length > 0)
      recording.record({
        type: "change",
        at: Date.now(),
        action: "engine",
        verb: "update",
        object: { kind: "Event", namespace, name },
        note: message,
        services,
      });
  }
}
