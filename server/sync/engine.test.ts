import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { serviceKey } from "@/core/fleet/service-id";
import { NOW, scene } from "@/tests/support/scene";
import { synced } from "@/tests/support/scene-sync";
import { captureStderr } from "@/tests/support/stderr";
import { Engine } from "./engine";

const faulty = vi.hoisted(() => new Set());

vi.mock("./planning", async (original) => {
  const { planFor } = await original();
  return {
    planFor: (fleet, id, ...rest) => {
      const planned = planFor(fleet, id, ...rest);
      return faulty.has(id.name) ? null.plan : planned;
    },
  };
});

vi.mock("./proof", () => ({
  proveDeletions: async (_fleet, _id, deletions) => deletions.map((change) => ({ change })),
}));

vi.mock("./elector", () => ({
  Elector: class {
    holdsLease = () => true;
    mayWrite = () => true;
    stop = async () => {};
  },
}));

beforeEach(() => vi.useFakeTimers({ now: NOW }));
afterEach(() => {
  vi.useRealTimers();
  faulty.clear();
});

/** Runs an engine for the cart and for a second service, over members that accept every write. */
function running(cart) {
  const stderr = captureStderr();
  const other = scene({ gate: false, id: { namespace: "shop", name: "other" } }).optIn();
  for (const [cluster, objects] of other.objects) cart.add(cluster, ...objects);
  const writes = [];
  let revision = 1_000_000;
  const clientOf = (cluster) => ({
    async request(method, path, { body } = {}) {
      if (cluster !== HUB) writes.push(`${method} ${cluster} ${body.metadata?.name ?? path.split("/").at(-1)}`);
      if (method === "GET" || method === "DELETE") return {};
      return { ...body, metadata: { uid: "new", ...body.metadata, resourceVersion: String(++revision) } };
    },
  });
  const fleet = Object.assign(cart.fleet(), {
    routes: { hub: clientOf(HUB), leaseNamespace: "karmada-system" },
    connect: async (cluster) => clientOf(cluster),
  });
  const engine = new Engine(fleet, { role: "watch", graceMs: 0, quiet: true, log: () => {} });
  onTestFinished(() => engine.stop());
  return {
    stderr,
    writesFor: (name) => writes.filter((write) => write.includes(` ${name}`)).map((write) => write.split("-")[0]),
    failures: () => engine.reporter.failuresOf(serviceKey(cart.serviceId())),
  };
}

test("a planner that throws writes nothing for its service, says so, and holds up no other", async () => {
  faulty.add("cart");
  const { writesFor, failures, stderr } = running(scene({ gate: false }).optIn());
  await vi.advanceTimersByTimeAsync(120_000);
  expect([writesFor("cart"), writesFor("other")]).toEqual([[], ["POST b other", "POST b other"]]);
  expect(failures()).toMatchObject([{ cluster: "b", reason: expect.stringContaining("internal error") }]);
  expect(stderr().match(/Internal error while planning the sync of shop\/cart\.\nTypeError/g)).toHaveLength(1);

  faulty.clear();
  await vi.advanceTimersByTimeAsync(35_000);
  expect([writesFor("cart"), failures()]).toEqual([["POST b cart", "POST b cart"], []]);
});

test("a planner that throws deletes nothing, until it works again", async () => {
  const stopped = synced(scene({ gate: false })).edit(HUB, "MultiClusterService", ({ metadata }) => {
    metadata.annotations = {};
  });
  faulty.add("cart");
  const { writesFor } = running(stopped);
  await vi.advanceTimersByTimeAsync(120_000);
  expect(writesFor("cart")).toEqual([]);

  faulty.clear();
  await vi.advanceTimersByTimeAsync(35_000);
  expect(writesFor("cart")).toEqual(["DELETE b cart"]);
});
