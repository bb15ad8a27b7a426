import { AsyncLocalStorage } from "node:async_hooks";
import { ExpectedError } from "../expected-error";
import type { ApiClient } from "../kube/client";

export interface Viewer {
  name: string;
  /** A cache key that differs for each credential, and holds no secret. */
  key: string;
  /** A client of the control plane that sends the viewer's own token. */
  hub: ApiClient;
  /** When the control plane last said who this is. */
  confirmedAt: number;
  /** Set in an outage, where only those of its answers count that it has given since `answersFrom`. */
  remembered?: { answersFrom: number };
}

// Next.js loads each module several times over, so the one storage lives on the global object.
const KEY = Symbol.for("fairlead.viewers");
const registry = globalThis as { [KEY]?: AsyncLocalStorage<Viewer> };

/** Turns team mode on for this process. Returns the only way to run something as a viewer. */
export function requireViewers(): <T>(viewer: Viewer, work: () => T) => T {
  registry[KEY] ??= new AsyncLocalStorage();
  return registry[KEY].run.bind(registry[KEY]);
}

/**
 * Who made the current request, or undefined in local mode. Ask at the start of a request and keep the answer: a
 * listener or a shared timer runs in the context of whichever request triggered it.
 */
export function currentViewer(): Viewer | undefined {
  const storage = registry[KEY];
  const viewer = storage?.getStore();
  // Undefined would mean the operator, who sees everything.
  if (storage && !viewer) throw new ExpectedError("Nobody is signed in.", { status: 401, nextStep: "Sign in again." });
  return viewer;
}
