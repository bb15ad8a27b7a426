import { type Language, toJson } from "@/core/language/text";
import type { Runtime } from "./runtime";
import type { View } from "./view";

/** A storm of changes reaches a browser as a few messages a second. */
const MIN_INTERVAL_MS = 100;
const STATUS_CHECK_MS = 500;
const KEEP_ALIVE_MS = 15_000;

/** Server-sent events that say what to fetch again. While the browser does not read, changes merge and nothing queues. */
export function eventStream(
  { status, closing }: Runtime,
  view: View | undefined,
  disconnected: AbortSignal,
  language: Language,
): ReadableStream<Uint8Array> {
  const changed = new Set<string>();
  const encoder = new TextEncoder();
  let [lastStatus, sentAt, triedAt] = ["", 0, 0];
  let stop = () => {};
  return new ReadableStream({
    start(controller) {
      let pending: NodeJS.Timeout | undefined;
      let open = true;
      const send = async () => {
        if ((controller.desiredSize ?? 0) <= 0) return;
        const topics = [...changed];
        changed.clear();
        if (topics.length > 0) triedAt = Date.now();
        // Not even the time of a message may tell of a change in a namespace that the user may not see.
        const services = view && topics.length > 0 ? await view.audible(topics) : [];
        const current = toJson(status(), language);
        if (!open || (services.length === 0 && current === lastStatus && Date.now() - sentAt < KEEP_ALIVE_MS)) return;
        controller.enqueue(encoder.encode(`data: {"status":${current},"services":${JSON.stringify(services)}}\n\n`));
        [lastStatus, sentAt] = [current, Date.now()];
      };
      const schedule = (delayMs: number) => {
        pending ??= setTimeout(
          () =>
            send().then(() => {
              pending = undefined;
              if (open && changed.size > 0) schedule(MIN_INTERVAL_MS);
            }, end),
          delayMs,
        );
      };
      const unsubscribe = view?.console.monitor.subscribe(({ services }) => {
        for (const service of services) changed.add(service);
        schedule(Math.max(0, triedAt + MIN_INTERVAL_MS - Date.now()));
      });
      const ticker = setInterval(() => changed.size === 0 && schedule(0), STATUS_CHECK_MS);
      const end = () => {
        if (!open) return;
        stop();
        controller.close();
      };
      stop = () => {
        open = false;
        unsubscribe?.();
        clearInterval(ticker);
        clearTimeout(pending);
        for (const signal of [closing, disconnected]) signal.removeEventListener("abort", end);
      };
      for (const signal of [closing, disconnected]) signal.addEventListener("abort", end);
      schedule(0);
    },
    cancel: () => stop(),
  });
}
