import type { Kind } from "@/core/objects/kinds";
import { Store } from "@/server/fleet/store";
import { listAndWatch } from "@/server/kube/watch";
import { pause } from "@/server/timing";
import type { Api } from "../api";

const RETRY_MS = 300;

/** Watches some kinds, and runs `reconcile` for each namespace in which one changes, until it succeeds. */
export function reconcileNamespaces(
  api: Api,
  kinds: Kind[],
  signal: AbortSignal,
  reconcile: (namespace: string, store: Store) => Promise<void>,
): void {
  const store = new Store();
  const dirty = new Set<string>();
  let running = false;
  const run = async () => {
    running = true;
    for (const namespace of dirty) {
      await pause(5);
      if (signal.aborted) return;
      dirty.delete(namespace);
      const current = kinds.every((kind) => store.read("", kind, "/")?.items);
      if (
        !current ||
        !(await reconcile(namespace, store).then(
          () => true,
          () => false,
        ))
      ) {
        dirty.add(namespace);
        await pause(RETRY_MS, signal);
      }
    }
    running = false;
  };
  store.subscribe(({ object }) => {
    if (object?.metadata.namespace) dirty.add(object.metadata.namespace);
    if (!running) void run();
  });
  for (const kind of kinds) {
    void listAndWatch({
      kind,
      signal,
      query: {},
      connect: async () => api.client,
      sink: {
        replace: (objects, version) => store.replace("", kind, "/", objects, version),
        upsert: (object) => store.observe("", object, true),
        remove: (object) => store.observe("", object, false),
        fail: (unknown) => store.setCoverage("", kind, "/", unknown),
      },
    });
  }
}
