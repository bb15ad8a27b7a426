import { isEqual } from "es-toolkit";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { declaringObject } from "@/core/fleet/hub";
import { HUB } from "@/core/fleet/reader";
import { parseServiceKey } from "@/core/fleet/service-id";
import { serviceTopic, singletonTopic } from "@/core/fleet/topics";
import { failureKey, type SyncFailure } from "@/core/flow/engine-status";
import { ENGINE_NAME, LABEL } from "@/core/objects/keys";
import { KINDS } from "@/core/objects/kinds";
import { messageOf, statusOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath, resourcePath } from "../kube/paths";
import { logIfUnexpected } from "../unexpected";

const PUBLISH_DELAY_MS = 200;
const PUBLISH_RETRY_MS = 5000;
const MAX_QUEUED_EVENTS = 100;
const EVENTS_PER_SUBJECT = 5;
const EVENT_WINDOW_MS = 600_000;
const MAX_REASON_LENGTH = 400;
const MAX_NAMES = 10;
/** A ConfigMap holds 1 MiB at most. */
const MAX_PUBLISHED_BYTES = 950_000;

/**
 * Publishes the engine's failures in a ConfigMap, and its writes and failures as Events, for other processes to read.
 */
export class Reporter {
  private readonly failures = new Map<string, Map<string, SyncFailure>>();
  private readonly events = pLimit(1);
  /** A slow publication that ran beside a later one would put the older failures back. */
  private readonly inTurn = pLimit(1);
  private readonly sent = new LRUCache<string, number>({ max: 10_000, ttl: EVENT_WINDOW_MS, noUpdateTTL: true });
  private timer?: NodeJS.Timeout;
  private complained = false;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly holdsLease: () => boolean,
    private readonly log: (line: string) => void,
  ) {}

  failuresOf = (key: string) => [...(this.failures.get(key)?.values() ?? [])];

  /** Takes all the current failures of a service, each by a name that lasts as long as it does. */
  report(key: string, current: Map<string, Omit<SyncFailure, "since">>): void {
    const before = this.failures.get(key);
    if (!before && current.size === 0) return;
    const failures = new Map<string, SyncFailure>();
    for (const [id, failure] of current) {
      const { cluster, names = [] } = failure;
      const reason = failure.reason.slice(0, MAX_REASON_LENGTH);
      const previous = before?.get(id);
      const since = previous?.since ?? new Date().toISOString();
      failures.set(id, { ...failure, reason, since, names: names.length > MAX_NAMES ? undefined : failure.names });
      if (previous?.reason !== reason)
        this.log(`${serviceTopic(parseServiceKey(key))} in ${cluster}: ${failure.reason}`);
      if (!previous) this.event(key, id, "Warning", "SyncFailed", `Cannot write to ${cluster}: ${reason}`);
    }
    if (failures.size > 0) this.failures.set(key, failures);
    else this.failures.delete(key);
    if (!isEqual(before, failures)) this.publishSoon();
  }

  /**
   * Events are best effort: they are dropped under load, and one that the apiserver refuses is not retried. Each
   * `subject` has only a few in a while, however often it changes.
   */
  event(key: string, subject: string, type: "Normal" | "Warning", reason: string, message: string): void {
    const declared = declaringObject(this.fleet, parseServiceKey(key));
    const sent = this.sent.get(`${key} ${subject}`) ?? 0;
    if (!declared || this.events.pendingCount >= MAX_QUEUED_EVENTS || sent >= EVENTS_PER_SUBJECT) return;
    this.sent.set(`${key} ${subject}`, sent + 1);
    const { name, namespace, uid } = declared.metadata;
    const time = new Date().toISOString();
    const body = {
      metadata: { generateName: `${name}-`, labels: { [LABEL.appManager]: "fairlead" } },
      involvedObject: { apiVersion: KINDS[declared.kind].apiVersion, kind: declared.kind, name, namespace, uid },
      type,
      reason,
      message,
      source: { component: "fairlead" },
      firstTimestamp: time,
      lastTimestamp: time,
      count: 1,
    };
    void this.events(
      () =>
        this.holdsLease() &&
        this.fleet.routes.hub
          .request("POST", resourcePath("v1", "events", namespace), { body, timeoutMs: 5000 })
          .catch((error) => logIfUnexpected("sending an Event", error)),
    );
  }

  hasQueuedEvents = () => this.events.activeCount + this.events.pendingCount > 0;

  publishSoon(delayMs = PUBLISH_DELAY_MS): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.inTurn(() => this.publish()).catch((error) => {
        logIfUnexpected("publishing the engine's failures", error);
        if (!this.complained) this.log(`Failures cannot be published. ${messageOf(error)}`);
        this.complained = true;
        this.publishSoon(PUBLISH_RETRY_MS);
      });
    }, delayMs).unref();
  }

  private async publish(): Promise<void> {
    if (!this.holdsLease()) return;
    const { hub, leaseNamespace } = this.fleet.routes;
    let room = MAX_PUBLISHED_BYTES;
    const data = Object.fromEntries(
      [...this.failures].flatMap(([key, failures]) => {
        const entry = [failureKey(parseServiceKey(key)), JSON.stringify([...failures.values()])];
        room -= Buffer.byteLength(entry.join(""));
        return room >= 0 ? [entry] : [];
      }),
    );
    const known = this.fleet.read(HUB, "ConfigMap", singletonTopic(ENGINE_NAME)).items;
    if (known?.length === 0 && this.failures.size === 0) return;
    const path = objectPath("ConfigMap", leaseNamespace, ENGINE_NAME);
    const current = await hub.request<{ metadata: object; data?: object }>("GET", path).catch((error) => {
      if (statusOf(error) !== 404) throw error;
    });
    if (isEqual(current?.data ?? {}, data) || !this.holdsLease()) return;
    if (current) await hub.request("PUT", path, { body: { ...current, data } });
    else
      await hub.request("POST", objectPath("ConfigMap", leaseNamespace), {
        body: { metadata: { name: ENGINE_NAME, labels: { [LABEL.appManager]: "fairlead" } }, data },
      });
    this.complained = false;
  }
}
