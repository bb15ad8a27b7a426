import { Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import type { Keeper, KeeperSettings } from "./keeper";

/** The keeper, as it is called from another thread. Each call rejects once the thread has died. */
export type RemoteKeeper = BirpcReturn<Keeper, object>;

export interface ThreadSettings extends KeeperSettings {
  /** The built `worker.ts`. */
  bundle: URL;
}

export function startKeeper({ bundle, path, retentionMs, maxBytes, readOnly }: ThreadSettings) {
  const worker = new Worker(bundle, { workerData: { path, retentionMs, maxBytes, readOnly }, execArgv: [] });
  const keeper = createBirpc<Keeper, object>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on("message", listener),
      // A slow disk is no reason to send the same records again.
      timeout: -1,
    },
  );
  worker.on("error", (error) => keeper.$close(error));
  return { keeper, stop: () => worker.terminate() };
}
