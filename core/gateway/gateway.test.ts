import { sum } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HTTP_PORT, handWrittenSlice } from "@/lab/shapes/kubernetes";
import { ID, NOW, scene } from "@/tests/support/scene";
import { factsOf } from "../fleet/facts";
import { HUB } from "../fleet/reader";
import { planListeners } from "../mechanisms/load-balancer/listeners";
import { GATEWAY_NAME } from "../objects/keys";
import { trace } from "../trace/trace";
import { allocatePorts } from "./allocate";
import { hostPort, parseHost, parseIp } from "./hosts";
import { publishable } from "./report";
import { gatewayStatus } from "./status";
import { MAX_NODES } from "./targets";
import { weigh } from "./weights";

const OPTIONS = { address: "192.0.2.200", bind: "0.0.0.0", portRange: { first: 1, last: 65_535 }, resolve: () => [] };

const node = (name, addresses, ready = "True") => ({
  kind: "Node",
  metadata: { name },
  status: {
    addresses: Object.entries(addresses).map(([type, address]) => ({ type, address })),
    conditions: [{ type: "Ready", status: ready }],
  },
});

const balanced = (spec = {}) =>
  scene({ consumers: [], gate: false, spec: { type: "NodePort", ports: [{ ...HTTP_PORT, nodePort: 30080 }], ...spec } })
    .edit(HUB, "MultiClusterService", (mcs) => Object.assign(mcs.spec, { types: ["LoadBalancer"] }))
    .add("a", node("a-node", { InternalIP: "192.0.2.1" }))
    .optIn();

const flowOf = (staged) => trace(factsOf(staged.fleet(), { kind: "MultiClusterService", ...ID }, NOW));
const planOf = (staged, options = {}, previous = undefined) =>
  planListeners(flowOf(staged), { ...OPTIONS, ...options }, previous);
const targetsOf = (...args) => planOf(...args).listeners[0].clusters.flatMap(({ targets }) => targets.map(hostPort));

describe("backends", () => {
  test("are ready Nodes, by an address that a host can have, in a family of the Service", () => {
    const staged = balanced({ ipFamilies: ["IPv4"] }).add(
      "a",
      node("both", { ExternalIP: "198.51.100.2", InternalIP: "192.0.2.2" }),
      node("outside", { InternalIP: "2001:db8::3", ExternalIP: "198.51.100.3" }),
      node("unready", { InternalIP: "192.0.2.4" }, "Unknown"),
      node("link-local", { InternalIP: "169.254.0.5" }),
      node("garbled", { InternalIP: "192.0.2.6:80\n  bind :81" }),
    );
    expect(targetsOf(staged)).toEqual(["192.0.2.1:30080", "192.0.2.2:30080", "198.51.100.3:30080"]);
  });

  test("are a steady few of a large cluster's Nodes", () => {
    const nodes = Array.from({ length: 100 }, (_, index) => node(`n${index}`, { InternalIP: `198.51.100.${index}` }));
    const staged = balanced().add("a", ...nodes);
    const before = targetsOf(staged);
    const after = targetsOf(staged.add("a", node("new", { InternalIP: "198.51.100.200" })));
    expect([before.length, after.length]).toEqual([MAX_NODES, MAX_NODES]);
    expect(after.filter((target) => !before.includes(target)).length).toBeLessThanOrEqual(1);
  });

  test("are only Pods that the Service selects, on its targetPort, whatever a slice says", () => {
    const staged = balanced({ ports: [{ ...HTTP_PORT, targetPort: "http" }] })
      .add("a", { kind: "Pod", metadata: { ...ID, name: "vault" }, status: { podIP: "10.10.9.9" } })
      .add("a", handWrittenSlice(ID, "by-hand", ["10.10.0.1", "10.10.9.9", "203.0.113.1"], 22));
    expect(targetsOf(staged, { podBackends: true })).toEqual(["10.10.0.1:8080", "10.10.0.2:8080"]);
  });

  test("count a dual-stack Pod once", () => {
    const slice = handWrittenSlice(ID, "six", ["2001:db8::1"]);
    slice.endpoints[0].targetRef = { kind: "Pod", name: "cart-abc-a1" };
    expect(planOf(balanced().add("a", slice)).listeners[0].clusters).toMatchObject([{ endpoints: 2 }]);
  });

  test.each([["Service"], ["EndpointSlice"], ["Node"]])("stay as they were while no %s can be read", (kind) => {
    const previous = planOf(balanced());
    const blind = balanced().setPods("a", 0).hide("a", [kind]);
    expect(planOf(blind, {}, previous)).toMatchObject({ listeners: previous.listeners, refusals: [] });
    expect(planOf(blind).refusals).toEqual([{ reason: "failed", message: expect.stringContaining("cannot read a.") }]);
  });

  test("of a provider that cannot be read go when it is no longer named, but not because the Clusters are unlisted", () => {
    const providing = (providerClusters) =>
      balanced()
        .hide("a")
        .edit(HUB, "MultiClusterService", ({ spec }) => Object.assign(spec, { providerClusters }));
    const previous = planOf(balanced());
    expect(targetsOf(providing([{ name: "b" }]), {}, previous)).toEqual([]);
    previous.listeners[0].clusters[0].cluster = "unlisted";
    expect(targetsOf(providing([]), {}, previous)).toEqual([]);
    expect(targetsOf(providing([]).hide(HUB, ["Cluster"]), {}, previous)).toEqual(["192.0.2.1:30080"]);
  });

  test("follow a load balancer's name once it is looked up, unless it is the gateway's", () => {
    const status = { loadBalancer: { ingress: [{ hostname: "balancer.test" }] } };
    const staged = balanced({ type: "LoadBalancer" }).edit("a", "Service", (each) => Object.assign(each, { status }));
    expect(targetsOf(staged, { resolve: () => undefined }, planOf(balanced()))).toEqual(["192.0.2.1:30080"]);
    expect(targetsOf(staged, { resolve: () => ["2001:DB8:0::9"] })).toEqual(["[2001:db8::9]:80"]);
    expect(targetsOf(staged, { resolve: () => ["192.0.2.200"], address: "balancer.test" })).toEqual([
      "192.0.2.1:30080",
    ]);
  });
});

test("an address comes out canonical, or not at all", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.ipV4(), fc.ipV4Extended(), fc.ipV6()), (text) => {
      const ip = parseIp(text);
      return ip === undefined || (/^[\da-f:.]+$/.test(ip) && parseIp(ip) === ip);
    }),
  );
  const refused = ["0.0.0.0", "::", "fe80::1", "2001:db8::1%eth0", "::ffff:169.254.0.1", "010.0.0.1", "224.0.0.1"];
  expect(refused.filter(parseHost)).toEqual([]);
});

test("weights give each cluster its share of the endpoints, with any number of Nodes up", () => {
  const cluster = fc.record({
    endpoints: fc.integer({ min: 1, max: 500 }),
    up: fc.integer({ min: 1, max: MAX_NODES }),
  });
  fc.assert(
    fc.property(fc.array(cluster, { minLength: 1, maxLength: 5 }), (sizes) => {
      const targets = Array.from({ length: MAX_NODES }, (_, port) => ({ host: "192.0.2.1", port }));
      const isUp = (name, { port }) => port < sizes[name].up;
      const weights = weigh(
        sizes.map(({ endpoints }, index) => ({ cluster: index, endpoints, targets })),
        isUp,
      );
      const live = weights.filter(({ cluster, target }) => isUp(cluster, target));
      const totalOf = (some) => sum(some.map(({ weight }) => weight));
      for (const [index, { endpoints }] of sizes.entries()) {
        const share = totalOf(live.filter(({ cluster }) => cluster === index)) / totalOf(live);
        expect(share).toBeGreaterThan(0);
        expect(Math.abs(share - endpoints / sum(sizes.map((size) => size.endpoints)))).toBeLessThan(0.02);
      }
      expect(weights.filter(({ weight }) => !Number.isInteger(weight) || weight < 0 || weight > 256)).toEqual([]);
    }),
  );
});

test("a free port goes to the oldest service, and a held one stays", () => {
  const plans = Object.entries({ "a/young": "2026-01-02", "b/old": "2026-01-01" }).map(([service, created]) => ({
    service,
    mcs: { metadata: { creationTimestamp: created } },
    listeners: [80, 81, 82].map((port) => ({ service, port })),
  }));
  const held = new Map(Object.entries({ 81: "a/young", 82: "c/gone" }).map(([port, by]) => [Number(port), by]));
  expect(Object.fromEntries(allocatePorts(plans, held))).toEqual({ 80: "b/old", 81: "a/young", 82: "b/old" });
});

describe("the reports", () => {
  const addresses = Array(5).fill("198.51.100.100:30080");
  const reportWith = (amount) => ({
    address: "gateway.test",
    listeners: [
      {
        port: 80,
        clusters: Array(amount).fill({ cluster: "a", kind: "pod", endpoints: 5, up: 5, total: 5, addresses }),
      },
    ],
    refusals: [],
  });

  test("fit a ConfigMap, and a huge one displaces no other", () => {
    const reports = new Map(Array.from({ length: 2000 }, (_, index) => [`shop/s${index}`, reportWith(3)]));
    const data = publishable(reports.set("a/huge", reportWith(10_000)));
    expect(
      sum(
        Object.entries(data)
          .flat()
          .map(({ length }) => length),
      ),
    ).toBeLessThan(2 ** 20);
    expect([Object.keys(data).length, data.a_huge]).toEqual([2000, undefined]);
  });

  test("are read back with the state of the Lease", () => {
    const metadata = { name: GATEWAY_NAME, namespace: "karmada-system" };
    const data = publishable(new Map([["shop/cart", reportWith(1)]]));
    const statusOf = (staged) => gatewayStatus(flowOf(staged.add(HUB, { kind: "ConfigMap", metadata, data })));
    expect(statusOf(balanced().lease(GATEWAY_NAME, 1))).toMatchObject({ running: true, report: reportWith(1) });
    expect(statusOf(balanced().lease(GATEWAY_NAME, 60)).running).toBe(false);
    expect(statusOf(balanced().hide(HUB, ["Lease"])).running).toBeUndefined();
  });
});
