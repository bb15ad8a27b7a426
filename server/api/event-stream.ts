import { ReadableStream } from "node:stream/web";
import type { Language } from "@/core/language/format";
import { msg, toJson } from "@/core/language/text";
import { currentView, runtime } from "../console/runtime";
import type { View } from "../console/view";
import { ExpectedError, isExpected } from "../expected-error";
import { WATCHED_STREAM_HEADER } from "../http/event-stream-path";
import { pause } from "../timing";
import { respond } from "./responses";

/**
 * The pause after a message about changes. It grows with their number, because in a storm each message makes every tab
 * fetch and draw its page again, and that would leave no time for what the user asks.
 */
const restMsAfter = (changes: number) => Math.min(100 + 10 * changes, 500);
const STATUS_CHECK_MS = 500;
/** The heartbeat is a full message, because a page cannot see a comment. A page takes 30 s of silence as a lost connection. */
const KEEP_ALIVE_MS = 9000;

/** It runs only when the client is ready for a message. While a client does not read, changes merge and nothing queues. */
async function* messages(view: View | undefined, language: Language, signal: AbortSignal) {
  const changed = new Set<string>();
  let [lastStatus, sentAt] = ["", 0];
  let wake = () => {};
  const unsubscribe = view?.console.monitor.subscribe(({ services }) => {
    for (const service of services) changed.add(service);
    wake();
  });
  const ticker = setInterval(() => wake(), STATUS_CHECK_MS);
  try {
    while (!signal.aborted) {
      const topics = [...changed];
      changed.clear();
      // A change in a namespace that the user may not see sends no message, as even its timing would reveal something.
      const services = view && topics.length > 0 ? await view.visibleTopics(topics) : [];
      const status = runtime().status();
      const current = toJson(status, language);
      if (services.length > 0 || current !== lastStatus || Date.now() - sentAt >= KEEP_ALIVE_MS) {
        [lastStatus, sentAt] = [current, Date.now()];
        yield Buffer.from(`data: ${toJson({ status, services }, language)}\n\n`);
      }
      if (topics.length > 0) await pause(restMsAfter(services.length));
      if (changed.size === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        // The rest of a batch of changes arrives in the same turn of the event loop.
        await pause(0);
      }
    }
  } catch (error) {
    // The status has been sent already, so the stream just ends, and the browser connects again.
    if (!isExpected(error)) runtime().logUnexpected("sending events", error);
  } finally {
    unsubscribe?.();
    clearInterval(ticker);
  }
}

/** Server-sent events that name the services to fetch again. */
export function eventStream({ headers, signal }: Request, language: Language): Response {
  // Next.js may route other spellings of the path here. Those streams would have no limit, and would outlive a sign-out.
  if (!headers.has(WATCHED_STREAM_HEADER)) throw new ExpectedError(msg("There is no such page."), { status: 404 });
  const view = runtime().viewFor && currentView();
  return respond("text/event-stream", ReadableStream.from(messages(view, language, signal)) as BodyInit, 200, {
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",
  });
}
