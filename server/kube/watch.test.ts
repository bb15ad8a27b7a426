import { expect, test, vi } from "vitest";
import { clientOf, serve } from "@/tests/support/servers";
import { pause } from "../timing";
import { listAndWatch } from "./watch";

vi.mock("../timing", async (original) => ({ ...(await original()), pause: vi.fn() }));

test("the refusal of an apiserver that is just starting is tried again soon, however long it was down", async () => {
  const statuses = [...Array(10).fill(503), ...Array(10).fill(403)];
  const { cluster } = await serve((_, response) => response.writeHead(statuses.shift() ?? 200).end('{"metadata":{}}'));
  const control = new AbortController();
  await listAndWatch({
    connect: async () => clientOf(cluster),
    kind: "Service",
    query: {},
    signal: control.signal,
    sink: { fail() {}, replace: () => control.abort() },
  });
  const waits = pause.mock.calls.map(([ms]) => ms);
  expect(waits).toHaveLength(20);
  expect(waits[10]).toBeLessThanOrEqual(1000);
  expect(waits[19]).toBeGreaterThanOrEqual(15_000);
});
