import { isEqual } from "es-toolkit";
import pLimit from "p-limit";
import { declaringObject } from "@/core/fleet/hub";
import { HUB } from "@/core/fleet/reader";
import { parseServiceKey } from "@/core/fleet/service-id";
import { serviceTopic, singletonTopic } from "@/core/fleet/topics";
import { failureKey, type SyncFailure } from "@/core/flow/engine-status";
import { ENGINE_NAME, LABEL } from "@/core/objects/keys";
import { KINDS } from "@/core/objects/kinds";
import { getOrCreate } from "@/core/util/collections";
import { messageOf, statusOf } from "../expected-error";
import type { ConnectedFleet } from "../fleet/connected-fleet";
import { objectPath, resourcePath } from "../kube/paths";
import { logIfUnexpected } from "../unexpected";
import { type Lane, laneKey } from "./work-queue";

const PUBLISH_DELAY_MS = 200;
const PUBLISH_RETRY_MS = 5000;
const MAX_QUEUED_EVENTS = 100;
/** Together these keep the ConfigMap under its limit of 1 MiB. */
const MAX_REASON_LENGTH = 400;
const MAX_PUBLISHED_FAILURES = 1500;

/**
 * Publishes the engine's failures in a ConfigMap, and its writes and failures as Events, for other processes to read.
 */
export class Reporter {
  private readonly failures = new Map<string, Map<string, SyncFailure>>();
  private readonly events = pLimit(1);
  private timer?: NodeJS.Timeout;
  private complained = false;

  constructor(
    private readonly fleet: ConnectedFleet,
    private readonly holdsLease: () => boolean,
    private readonly log: (line: string) => void,
  ) {}

  failuresOf = (key: string) => [...(this.failures.get(key)?.values() ?? [])];

  fail(key: string, lane: Lane, message: string): void {
    const cluster = lane.member;
    const failures = getOrCreate(this.failures, key, () => new Map<string, SyncFailure>());
    const reason = message.slice(0, MAX_REASON_LENGTH);
    const previous = failures.get(laneKey(lane));
    if (previous?.reason === reason) return;
    failures.set(laneKey(lane), { cluster, reason, since: previous?.since ?? new Date().toISOString() });
    this.log(`${serviceTopic(parseServiceKey(key))} in ${cluster}: ${message}`);
    if (!previous) this.event(key, "Warning", "SyncFailed", `Cannot write to ${cluster}: ${reason}`);
    this.publishSoon();
  }

  /** A failure ends when its lane has nothing left to write. */
  retain(key: string, lanes: Lane[]): void {
    const failures = this.failures.get(key);
    const ended = [...(failures?.keys() ?? [])].filter((each) => !lanes.some((lane) => laneKey(lane) === each));
    if (!failures || ended.length === 0) return;
    for (const each of ended) failures.delete(each);
    if (failures.size === 0) this.failures.delete(key);
    this.publishSoon();
  }

  /** Events are best effort: they are dropped under load, and one that the apiserver refuses is not retried. */
  event(key: string, type: "Normal" | "Warning", reason: string, message: string): void {
    const declared = declaringObject(this.fleet, parseServiceKey(key));
    if (!declared || this.events.pendingCount >= MAX_QUEUED_EVENTS) return;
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
      this.publish().catch((error) => {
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
    let room = MAX_PUBLISHED_FAILURES;
    const data = Object.fromEntries(
      [...this.failures].flatMap(([key, failures]) => {
        room -= failures.size;
        return room >= 0 ? [[failureKey(parseServiceKey(key)), JSON.stringify([...failures.values()])]] : [];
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
