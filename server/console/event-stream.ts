import { inLanguage, type Language } from "@/core/language/text";
import type { Runtime } from "./runtime";

/** A storm of changes reaches a browser as a few messages a second. */
const MIN_INTERVAL_MS = 100;
const STATUS_CHECK_MS = 500;
const KEEP_ALIVE_MS = 15_000;

/** Server-sent events that say what to fetch again. While the browser does not read, changes merge and nothing queues. */
export function eventStream(
  { console: active, status, closing }: Runtime,
  disconnected: AbortSignal,
  language: Language,
): ReadableStream<Uint8Array> {
  const changed = new Set<string>();
  const encoder = new TextEncoder();
  let [lastStatus, sentAt] = ["", 0];
  let stop = () => {};
  return new ReadableStream({
    start(controller) {
      let pending: NodeJS.Timeout | undefined;
      const send = () => {
        pending = undefined;
        const current = inLanguage(status(), language);
        const text = JSON.stringify(current);
        const due = changed.size > 0 || text !== lastStatus || Date.now() - sentAt > KEEP_ALIVE_MS;
        if (!due || (controller.desiredSize ?? 0) <= 0) return;
        controller.enqueue(encoder.encode(`data: ${JSON.stringify({ status: current, services: [...changed] })}\n\n`));
        changed.clear();
        [lastStatus, sentAt] = [text, Date.now()];
      };
      const unsubscribe = active?.subscribe(({ services }) => {
        for (const service of services) changed.add(service);
        pending ??= setTimeout(send, Math.max(0, sentAt + MIN_INTERVAL_MS - Date.now()));
      });
      const ticker = setInterval(() => pending ?? send(), STATUS_CHECK_MS);
      const end = () => {
        stop();
        controller.close();
      };
      stop = () => {
        unsubscribe?.();
        clearInterval(ticker);
        clearTimeout(pending);
        for (const signal of [closing, disconnected]) signal.removeEventListener("abort", end);
      };
      for (const signal of [closing, disconnected]) signal.addEventListener("abort", end);
      send();
    },
    cancel: () => stop(),
  });
}
