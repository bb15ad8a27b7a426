import { z } from "zod";
import { optional, text } from "@/core/objects/meta";
import { statusOf } from "../expected-error";
import type { ApiClient } from "../kube/client";
import { resourcePath } from "../kube/paths";
import { watchOnce } from "../kube/watch";
import { backoffMs, pause } from "../timing";
import { logIfUnexpected } from "../unexpected";

const event = z.object({
  metadata: z.object({ uid: text }),
  type: text,
  reason: text,
  message: text,
  lastTimestamp: text,
  eventTime: text,
  source: optional(z.object({ component: text })),
  involvedObject: z.object({ kind: text, namespace: text, name: text }),
});
export type KubernetesEvent = z.output<typeof event>;

/** A field selector cannot say "one of", so this one leaves out the kinds that have the most Events. */
const NOT_OURS = ["Work", "ResourceBinding", "Deployment", "StatefulSet", "Pod"]
  .map((kind) => `involvedObject.kind!=${kind}`)
  .join();
const RETRY = { firstMs: 1000, maxMs: 60_000 };

/** Watches the control plane's new Events. Earlier ones are never listed, because an Event outlives the fault that it reports. */
export async function watchEvents(
  hub: ApiClient,
  namespace: string | undefined,
  signal: AbortSignal,
  sink: { add(event: KubernetesEvent): void; readable(is: boolean): void },
): Promise<void> {
  const path = resourcePath("v1", "events", namespace);
  for (let failures = 0; !signal.aborted; await pause(backoffMs(++failures, RETRY), signal)) {
    try {
      const { metadata } = await hub.request<{ metadata: { resourceVersion: string } }>("GET", `${path}?limit=1`, {
        signal,
      });
      sink.readable(true);
      for (const cursor = { ...metadata }; !signal.aborted; await pause(RETRY.firstMs, signal)) {
        await watchOnce(
          hub,
          `${path}?${new URLSearchParams({ fieldSelector: NOT_OURS })}`,
          { signal },
          cursor,
          (type, object) => {
            const { data } = event.safeParse(object);
            if (data && type !== "DELETED") sink.add(data);
          },
        );
        failures = 0;
      }
    } catch (error) {
      logIfUnexpected("watching Events", error);
      if (statusOf(error) !== 410) sink.readable(false);
    }
  }
}
