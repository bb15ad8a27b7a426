import type { FleetStatus } from "@/core/api/types";
import type { Worded } from "@/core/language/text";

/** The server sends three heartbeats in this time. */
export const SILENCE_MS = 30_000;
const RECONNECT_MS = 2000;
/** How long a new connection gets for its first message, before another is tried. */
const ATTEMPT_MS = 10_000;
const CHECK_MS = 1000;

interface Listener {
  onMessage(message: { status: Worded<FleetStatus>; services: string[] }, isFirst: boolean): void;
  /** The tab is hidden and has closed its stream, because a browser allows only six connections to one origin. */
  onPaused(heardAt: number): void;
  /** Called repeatedly until the stream is back. `couldNotConnect` is false if the stream only fell silent. */
  onLost(heardAt: number, couldNotConnect: boolean): void;
}

/** Keeps one event stream open, until the function that it returns is called. */
export function followEvents({ onMessage, onPaused, onLost }: Listener): () => void {
  let source: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let heardAt = Date.now();
  let triedAt = heardAt;

  function close(): void {
    clearTimeout(retry);
    source?.close();
    source = undefined;
  }

  function connect(): void {
    close();
    if (document.hidden) {
      onPaused(heardAt);
      return;
    }
    let heard = false;
    triedAt = Date.now();
    source = new EventSource("/api/v1/events");
    source.onmessage = ({ data }) => {
      heardAt = Date.now();
      onMessage(JSON.parse(data), !heard);
      heard = true;
    };
    source.onerror = () => {
      close();
      // The server ends a stream whose token has run out, and the next request renews it.
      if (heard) return connect();
      onLost(heardAt, true);
      retry = setTimeout(connect, RECONNECT_MS);
    };
  }

  // It reads the clock, since a timer stands still while the machine sleeps.
  const watchdog = setInterval(() => {
    const now = Date.now();
    if (!source || now - heardAt < SILENCE_MS || now - triedAt < RECONNECT_MS) return;
    onLost(heardAt, false);
    if (now - triedAt >= ATTEMPT_MS) connect();
  }, CHECK_MS);
  connect();
  document.addEventListener("visibilitychange", connect);
  return () => {
    close();
    clearInterval(watchdog);
    document.removeEventListener("visibilitychange", connect);
  };
}
