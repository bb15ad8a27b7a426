import { z } from "zod";
import { type ServiceId, serviceKey } from "@/core/fleet/service-id";
import { parseTopic } from "@/core/fleet/topics";
import { membersOf } from "@/core/flow/queries";
import { list, text, timeOf } from "@/core/objects/meta";
import { MAX_MOMENTS, type Remembered, remember } from "@/core/report/history";
import type { History, Moment } from "@/core/report/types";
import type { LiveFleet } from "../fleet/live-fleet";
import type { Monitor } from "../fleet/monitor";
import { resourcePath } from "../kube/paths";

/** However many tabs are open, the control plane is asked for a service's Events at most this often. */
const EVENTS_FRESH_MS = 3000;

const eventList = z.object({
  items: list(
    z.object({
      type: text,
      reason: text,
      message: text,
      lastTimestamp: text,
      eventTime: text,
      involvedObject: z.object({ kind: text }),
    }),
  ),
});

/** Keeps each service's recent past in memory, from the server's start. */
export class Recorder {
  private readonly since = Date.now();
  private readonly histories = new Map<string, Remembered>();
  private readonly events = new Map<string, Promise<Moment[] | undefined>>();

  constructor(
    private readonly fleet: LiveFleet,
    monitor: Monitor,
  ) {
    monitor.subscribe(({ services }) => {
      for (const name of services.map(parseTopic)) {
        const diagnoses = monitor.named(name);
        for (const kind of ["MultiClusterService", "ServiceImport"] as const) {
          const key = serviceKey({ ...name, kind });
          const diagnosis = diagnoses.find(({ flow }) => flow.id.kind === kind);
          if (!diagnosis) this.histories.delete(key);
          else if (
            !fleet.isLoading() &&
            !membersOf(diagnosis.flow).some(({ unreadable }) => unreadable?.why === "loading")
          ) {
            this.histories.set(
              key,
              remember(
                this.histories.get(key) ?? { since: this.since, samples: [], moments: [] },
                diagnosis,
                Date.now(),
              ),
            );
          }
        }
      }
    });
  }

  async historyOf(id: ServiceId, withEvents: boolean): Promise<History & { eventsRead: boolean }> {
    const events = withEvents ? await this.eventsOf(id) : undefined;
    const { samples = [], moments = [] } = this.histories.get(serviceKey(id)) ?? {};
    return {
      since: this.since,
      samples,
      eventsRead: events !== undefined,
      moments: [...moments, ...(events ?? [])].sort((a, b) => a.at - b.at).slice(-MAX_MOMENTS),
    };
  }

  private eventsOf(id: ServiceId): Promise<Moment[] | undefined> {
    const key = serviceKey(id);
    const cached = this.events.get(key);
    if (cached) return cached;
    const path = `${resourcePath("v1", "events", id.namespace)}?${new URLSearchParams({ fieldSelector: `involvedObject.name=${id.name}`, limit: "500" })}`;
    const kinds = id.kind === "ServiceImport" ? ["ServiceImport", "ServiceExport", "Service"] : [id.kind, "Service"];
    const loading = this.fleet.routes.hub
      .request("GET", path, { timeoutMs: 3000 })
      .then((body) =>
        eventList
          .parse(body)
          .items.filter(({ involvedObject }) => kinds.includes(involvedObject.kind ?? ""))
          .map(
            ({ type, reason, message, lastTimestamp, eventTime }): Moment => ({
              at: timeOf(lastTimestamp ?? eventTime) ?? 0,
              source: "event",
              state: type === "Warning" ? "warning" : "waiting",
              text: `${reason}: ${message}`,
            }),
          )
          // Old Events outlive their cause. Their times are cut to the second.
          .filter(({ at }) => at > this.since - 1000),
      )
      .catch(() => undefined);
    this.events.set(key, loading);
    void loading.then(() => setTimeout(() => this.events.delete(key), EVENTS_FRESH_MS).unref());
    return loading;
  }
}
