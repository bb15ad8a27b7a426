import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { clientOf, serve } from "@/tests/support/servers";
import { ClusterWatcher } from "./cluster-watcher";
import { Store } from "./store";

test("a new route gets a heartbeat at once, and the one that hangs on the old route is given up", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const [hung, healthy] = [await serve(() => {}), await serve(() => {})];
  let client = clientOf(hung.cluster);
  const watcher = new ClusterWatcher(
    "eu-west",
    new Store(),
    async () => client,
    () => {},
    () => 1,
  );
  onTestFinished(() => watcher.close());
  const [, unanswered] = await once(hung.server, "request");

  client = clientOf(healthy.cluster);
  watcher.reconnect();
  const [[{ url }]] = await Promise.all([once(healthy.server, "request"), once(unanswered, "close")]);
  expect(url).toBe("/version");
});
