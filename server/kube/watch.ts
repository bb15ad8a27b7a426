import type { IncomingMessage } from "node:http";
import type { Unknown } from "@/core/fleet/reader";
import { msg } from "@/core/language/text";
import type { FleetObject, Kind } from "@/core/objects/kinds";
import { yieldIfBusy } from "../event-loop";
import { ExpectedError, isExpected, statusOf, unknownOf } from "../expected-error";
import { backoffMs, pause } from "../timing";
import { logIfUnexpected } from "../unexpected";
import type { ApiClient } from "./client";
import { connectionError } from "./connection-error";
import { type ApiTarget, parseAnswer } from "./errors";
import { type ListOptions, listAll, parseLive } from "./list";
import { type Query, queryPath } from "./paths";

export interface Revision {
  namespace?: string;
  name?: string;
  resourceVersion?: string;
}

export interface WatchSink {
  replace(objects: FleetObject[], resourceVersion: string): void;
  upsert(object: FleetObject): void;
  remove(object: FleetObject): void;
  /** Whether the sink already has this revision, as it does after a write of our own. The event is then not parsed. */
  hasRevision?(revision: Revision | undefined): boolean;
  /** `aliveAt` is the last sign of life of the list or watch, if there has been one. */
  fail(unknown: Unknown, aliveAt?: number): void;
}

export interface WatchOptions {
  connect(): Promise<ApiClient>;
  kind: Kind;
  query: Query;
  sink: WatchSink;
  signal: AbortSignal;
  /**
   * How long the apiserver keeps each watch open at most. A watch that lasts a third longer is treated as a dead
   * connection.
   */
  timeoutSeconds?: number | (() => number);
  turn?: ListOptions["turn"];
  shrink?: ListOptions["shrink"];
  onUntrimmed?: ListOptions["onUntrimmed"];
}

interface WatchEvent {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK" | "ERROR";
  object: { code?: number; message?: string; metadata?: Revision };
}

const RETRY = { firstMs: 250, maxMs: 5000 };
/** Rights and CRDs do not come back within seconds. */
const SLOW_RETRY = { firstMs: 1000, maxMs: 30_000 };
const HEALTHY_WATCH_MS = 1000;

/** The complete lines of each chunk. A reset connection ends them as the apiserver's own timeout does. */
async function* linesOf(target: ApiTarget, response: IncomingMessage): AsyncGenerator<string[]> {
  let rest = "";
  try {
    for await (const chunk of response.setEncoding("utf8")) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      yield lines.filter(Boolean);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ECONNRESET") throw connectionError(target, error);
  }
}

/**
 * Reads one watch request to its end, advancing `cursor`. It returns normally if the watch can be resumed from there.
 */
export async function watchOnce(
  client: ApiClient,
  path: string,
  { signal, timeoutSeconds = 60 }: Pick<WatchOptions, "signal" | "timeoutSeconds">,
  cursor: { resourceVersion: string; aliveAt?: number },
  onEvent: (type: WatchEvent["type"], object: WatchEvent["object"]) => void,
): Promise<void> {
  const longest = typeof timeoutSeconds === "number" ? timeoutSeconds : timeoutSeconds();
  const seconds = Math.ceil((longest * (1 + Math.random())) / 2);
  const parameters = new URLSearchParams({
    watch: "true",
    allowWatchBookmarks: "true",
    resourceVersion: cursor.resourceVersion,
    timeoutSeconds: String(seconds),
  });
  const response = await client.open("GET", `${path}${path.endsWith("?") ? "" : "&"}${parameters}`, {
    signal,
    timeoutMs: seconds * 1334,
  });
  cursor.aliveAt = Date.now();
  for await (const lines of linesOf(client.target, response)) {
    cursor.aliveAt = Date.now();
    for (const line of lines) {
      for (let wait = yieldIfBusy(); wait; wait = yieldIfBusy()) await wait;
      if (signal.aborted) return;
      const { type, object } = parseAnswer<WatchEvent>(client.target, line);
      if (type === "ERROR")
        throw new ExpectedError(
          msg("The watch of {cluster} failed: {reason}.", { cluster: client.target.label, reason: object.message }),
          { status: object.code },
        );
      if (type !== "BOOKMARK") onEvent(type, object);
      cursor.resourceVersion = object.metadata?.resourceVersion ?? cursor.resourceVersion;
    }
  }
  cursor.aliveAt = Date.now();
}

/** Lists, then watches, until the signal aborts. While it cannot, the sink is told that its data is unknown. */
export async function listAndWatch(options: WatchOptions): Promise<void> {
  const { connect, kind, sink, signal, turn, onUntrimmed, shrink = (object) => object } = options;
  let failures = 0;
  let listFailed = false;
  let lastRetry = RETRY;
  let cursor: { resourceVersion: string; aliveAt: number } | undefined;
  while (!signal.aborted) {
    let listed = false;
    try {
      const client = await connect();
      const { objects, query, resourceVersion } = await listAll(client, kind, options.query, {
        signal,
        turn,
        shrink,
        onUntrimmed,
      });
      if (signal.aborted) return;
      sink.replace(objects, resourceVersion);
      listed = true;
      if (listFailed) failures = 0;
      listFailed = false;
      cursor = { resourceVersion, aliveAt: Date.now() };
      while (!signal.aborted) {
        const started = Date.now();
        await watchOnce(client, queryPath(kind, query, {}), options, cursor, (type, object) => {
          if (type === "DELETED") return sink.remove(parseLive(client, kind, object));
          if (!sink.hasRevision?.(object.metadata)) sink.upsert(shrink(parseLive(client, kind, object)));
          onUntrimmed?.(object);
        });
        failures = Date.now() - started < HEALTHY_WATCH_MS ? failures + 1 : 0;
        if (failures > 1) await pause(backoffMs(failures - 1, RETRY), signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      listFailed = !listed;
      logIfUnexpected(`watching ${kind} objects`, error);
      const unknown = unknownOf(error);
      // An expired revision is routine, and the new list follows at once.
      if (statusOf(error) !== 410 || failures > 1) sink.fail(unknown, cursor?.aliveAt);
      const retry = unknown.why === "forbidden" || unknown.why === "not-served" ? SLOW_RETRY : RETRY;
      // An apiserver refuses for a moment as it starts, and the outage before must not lengthen the wait after that.
      if (retry === SLOW_RETRY && lastRetry === RETRY) failures = 0;
      lastRetry = retry;
      await pause(
        Math.max(backoffMs(++failures, retry), (isExpected(error) && error.details.retryAfterMs) || 0),
        signal,
      );
    }
  }
}
