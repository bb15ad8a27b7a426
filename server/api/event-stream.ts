import type { ServerResponse } from "node:http";
import type { Language } from "@/core/language/format";
import { toJson } from "@/core/language/text";
import type { Runtime } from "../console/runtime";
import type { View } from "../console/view";

/** A storm of changes reaches a browser as a few messages a second. */
const MIN_INTERVAL_MS = 100;
const STATUS_CHECK_MS = 500;
/** The heartbeat is a message, as a page cannot see a comment. It takes 30 s without one for a loss. */
const KEEP_ALIVE_MS = 9000;

/** Server-sent events that say what to fetch again. While the browser does not read, changes merge and nothing queues. */
export function streamEvents(
  { status }: Runtime,
  view: View | undefined,
  response: ServerResponse,
  language: Language,
): void {
  const changed = new Set<string>();
  let [lastStatus, sentAt, triedAt] = ["", 0, 0];
  let pending: NodeJS.Timeout | undefined;

  async function send(): Promise<void> {
    if (response.writableNeedDrain) return;
    const topics = [...changed];
    changed.clear();
    if (topics.length > 0) triedAt = Date.now();
    // Not even the time of a message may tell of a change in a namespace that the user may not see.
    const services = view && topics.length > 0 ? await view.visibleTopics(topics) : [];
    const current = toJson(status(), language);
    if (services.length === 0 && current === lastStatus && Date.now() - sentAt < KEEP_ALIVE_MS) return;
    response.write(`data: {"status":${current},"services":${JSON.stringify(services)}}\n\n`);
    [lastStatus, sentAt] = [current, Date.now()];
  }

  function schedule(delayMs: number): void {
    if (response.destroyed) return;
    pending ??= setTimeout(async () => {
      await send().catch(() => response.destroy());
      pending = undefined;
      if (changed.size > 0) schedule(MIN_INTERVAL_MS);
    }, delayMs);
  }

  response.writeHead(200, {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
  });
  if (response.req.method === "HEAD" || response.destroyed) return void response.end();
  const unsubscribe = view?.console.monitor.subscribe(({ services }) => {
    for (const service of services) changed.add(service);
    schedule(Math.max(0, triedAt + MIN_INTERVAL_MS - Date.now()));
  });
  const ticker = setInterval(() => schedule(0), STATUS_CHECK_MS);
  response.once("close", () => {
    unsubscribe?.();
    clearInterval(ticker);
    clearTimeout(pending);
  });
  schedule(0);
}
