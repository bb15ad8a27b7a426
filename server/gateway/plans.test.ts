import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { NOW, scene } from "@/tests/support/scene";
import { captureStderr } from "@/tests/support/stderr";
import { GatewayPlans } from "./plans";

const faulty = vi.hoisted(() => new Set());

vi.mock("@/core/trace/trace", async (original) => {
  const { trace } = await original();
  return { trace: (facts) => (faulty.has(facts.id.name) ? null.flow : trace(facts)) };
});

beforeEach(() => vi.useFakeTimers({ now: NOW }));
afterEach(() => {
  vi.useRealTimers();
  faulty.clear();
});

const SETTINGS = { address: "192.0.2.200", bind: "127.0.0.1", portRange: { first: 1, last: 65_535 } };

const balanced = (name, port) =>
  scene({
    id: { namespace: "shop", name },
    consumers: [],
    gate: false,
    spec: { type: "NodePort", ports: [{ ...HTTP_PORT, port, nodePort: 30_000 + port }] },
  })
    .edit(HUB, "MultiClusterService", (mcs) => Object.assign(mcs.spec, { types: ["LoadBalancer"] }))
    .optIn();

function planning(remembered) {
  const stderr = captureStderr();
  const both = balanced("cart", 80);
  for (const [cluster, objects] of balanced("other", 81).objects) both.add(cluster, ...objects);
  const status = {
    addresses: [{ type: "InternalIP", address: "192.0.2.1" }],
    conditions: [{ type: "Ready", status: "True" }],
  };
  const fleet = both.add("a", { kind: "Node", metadata: { name: "a-node" }, status }).fleet();
  const plans = new GatewayPlans(fleet, SETTINGS, () => {}, remembered?.(fleet));
  onTestFinished(() => plans.close());
  const describe = ({ service, listeners, refusals }) =>
    [
      service,
      ...listeners.flatMap(({ port, clusters }) => [port, ...clusters.flatMap(({ targets }) => targets[0].host)]),
      ...refusals.map(({ message }) => /internal error/.exec(message)?.[0] ?? message),
    ].join(" ");
  const edit = (cluster, kind, name, change) => {
    const object = structuredClone(fleet.store.all(cluster, kind).find(({ metadata }) => metadata.name === name));
    change(object);
    object.metadata.resourceVersion += "0";
    fleet.store.put(cluster, object, true);
  };
  return { stderr, edit, served: (holders) => plans.current(holders).map(describe) };
}

test("a plan that throws keeps its listeners, holds up no other, and catches up by itself", () => {
  const { served, edit, stderr } = planning();
  expect(served()).toEqual(["shop/cart 80 192.0.2.1", "shop/other 81 192.0.2.1"]);
  faulty.add("cart");
  edit("a", "Node", "a-node", ({ status }) => Object.assign(status.addresses[0], { address: "192.0.2.2" }));
  for (let second = 0; second < 90; second++) {
    expect(served()).toEqual(["shop/cart 80 192.0.2.1 internal error", "shop/other 81 192.0.2.2"]);
    vi.advanceTimersByTime(1000);
  }
  expect(stderr().match(/Internal error while planning .* shop\/cart\.\nTypeError/g)).toHaveLength(1);

  faulty.clear();
  vi.advanceTimersByTime(30_000);
  expect(served()).toEqual(["shop/cart 80 192.0.2.2", "shop/other 81 192.0.2.2"]);
});

test("a plan that throws still follows a drain", () => {
  const { served, edit } = planning();
  served();
  faulty.add("cart");
  edit(HUB, "MultiClusterService", "cart", ({ spec }) => Object.assign(spec, { providerClusters: [{ name: "b" }] }));
  expect(served()[0]).toBe("shop/cart 80 internal error");
});

test("remembered backends stand in for a first plan, unless the service has been made anew", () => {
  faulty.add("cart").add("other");
  const clusters = [{ cluster: "a", targets: [{ host: "192.0.2.9" }] }];
  const { served } = planning(({ store }) => [
    {
      service: "shop/cart",
      uid: store.read(HUB, "MultiClusterService", "shop/cart").items[0].metadata.uid,
      port: 80,
      clusters,
    },
    { service: "shop/other", uid: "of one that was deleted", port: 81, clusters },
  ]);
  for (const _pass of [1, 2])
    expect(served()).toEqual(["shop/cart 80 192.0.2.9 internal error", "shop/other internal error"]);
});

test("a service that never had a plan here keeps the port that it was given, until it opts out", () => {
  faulty.add("cart");
  const { served, edit } = planning();
  const holders = new Map([[80, "shop/cart"]]);
  expect(served(holders)).toEqual(["shop/cart 80 internal error", "shop/other 81 192.0.2.1"]);
  edit(HUB, "MultiClusterService", "cart", ({ metadata }) => Object.assign(metadata, { annotations: {} }));
  expect(served(holders)).toEqual(["shop/other 81 192.0.2.1"]);
});
