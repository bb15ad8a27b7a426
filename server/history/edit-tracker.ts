import { once } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { Diagnosis } from "@/core/diagnosis/diagnose";
import { HUB } from "@/core/fleet/reader";
import { serviceKey } from "@/core/fleet/service-id";
import { namespaceTopic } from "@/core/fleet/topics";
import { type Edit, editsBetween, servicesOf } from "@/core/history/edits";
import type { Look } from "@/core/history/look";
import type { Version } from "@/core/history/versions";
import { groupBy } from "@/core/util/collections";
import { cutToSecond } from "@/core/util/time";
import type { HubObjects } from "./hub-objects";
import { type HistoryRecord, type Past, revisionOf } from "./records";

/** A policy or a Service is often written just before the declaration that makes it a service's. */
const AWAIT_SERVICE_MS = 5000;

/** Turns the versions of the control plane's objects into changes of services, also those made since the last run. */
export class EditTracker {
  private readonly known: Map<string, Version>;
  /** Those of earlier runs that this one has not yet seen, or seen to be gone. */
  private readonly unchecked: Set<string>;
  /** When the run before this one last looked, or else when this one began. */
  private readonly unseenSince: number;
  /** Only edits in quick succession can get out of order, so the latest are enough. */
  private readonly editedAt = new LRUCache<string, number>({ max: 10_000 });
  private unplaced: { edit: Edit; revision: string; seenAt?: number }[] = [];

  constructor(
    private readonly objects: Pick<HubObjects, "current">,
    past: Past,
    beganAt: number,
    private readonly record: (record: HistoryRecord) => void,
  ) {
    this.known = past.known.object;
    this.unchecked = new Set(this.known.keys());
    this.unseenSince = past.lastSeenAt ?? beganAt;
    for (const key of objects.current.keys()) this.compare(key, beganAt, true);
  }

  /** `late` says that the object was not being watched. */
  compare(key: string, now: number, late = false): void {
    const [former, sighted] = [this.known.get(key), this.objects.current.get(key)];
    const { unseenSince } = this;
    const noticing = { now, unseenSince, late: this.unchecked.delete(key) || late, editedAt: this.editedAt.get(key) };
    const json = sighted && JSON.stringify(sighted.version);
    if (sighted) this.known.set(key, sighted.version);
    else this.known.delete(key);
    if (json === JSON.stringify(former)) return;
    this.record({ type: "known", sort: "object", key, json });
    for (const edit of editsBetween(former, sighted, noticing)) {
      const { verb, object, at } = edit;
      // An object that is older was not created while anyone watched.
      if (verb === "create" && (object.createdAt ?? 0) < cutToSecond(unseenSince)) continue;
      const revision = revisionOf({ uid: object.uid, resourceVersion: sighted?.resourceVersion }, verb === "delete");
      this.editedAt.set(key, at);
      this.unplaced.push({ edit, revision });
    }
  }

  observe({ fleet, now, diagnoses, loading }: Look): void {
    for (const key of this.unchecked) {
      const { kind, namespace = "" } = this.known.get(key) as Version;
      if (fleet.read(HUB, kind, namespaceTopic(namespace)).items) this.compare(key, now);
    }
    const byNamespace = once(() => groupBy(diagnoses, ({ flow }) => flow.id.namespace));
    const within = (namespace?: string): readonly Diagnosis[] =>
      namespace ? (byNamespace().get(namespace) ?? []) : diagnoses;
    // Until all services are diagnosed, it is not known which of them a policy concerns.
    if (loading) return;
    this.unplaced = this.unplaced.flatMap(({ edit, revision, seenAt = now }) => {
      const services = servicesOf(edit, within).map(serviceKey);
      if (services.length === 0) return now - seenAt < AWAIT_SERVICE_MS ? { edit, revision, seenAt } : [];
      const { kind, namespace, name } = edit.object;
      this.record({ type: "change", ...edit, object: { kind, namespace, name }, revision, services });
      return [];
    });
  }
}
