import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { handWrittenSlice } from "@/lab/shapes/kubernetes";
import { causesOf, ID, scene } from "@/tests/support/scene";
import { legacyCrd } from "@/tests/support/scene-edits";
import { synced } from "@/tests/support/scene-sync";

const countsOf = (base) => {
  const { health, consumers } = base.report();
  return [health, ...consumers.map(({ cluster, usable, expected }) => `${cluster} ${usable}/${expected}`)];
};

describe("real Services", () => {
  const withPorts = (ports) =>
    scene({ spec: { ports: ports.map((port) => ({ ...port, targetPort: port.port })) } })
      .edit("a", "EndpointSlice", (slice) => {
        slice.ports = ports;
      })
      .edit("a", "Pod", (pod) => {
        pod.spec.containers[0].ports = ports.map(({ port, protocol }) => ({ containerPort: port, protocol }));
      })
      .carry();
  const dualStack = (ipFamilies) =>
    scene({ spec: { ipFamilies: ["IPv4", "IPv6"] } })
      .add("a", handWrittenSlice(ID, "cart-v6", ["fd00::1", "fd00::2"]))
      .carry()
      .edit("b", "Service", ({ spec }) => Object.assign(spec, { ipFamilies }));

  test.each([
    [
      "a mesh with no lists",
      () => scene({ pods: { a: 1, b: 2 }, providers: ["a", "b", "c"], consumers: ["a", "b", "c"], lists: false }),
      ["a 3/3", "b 3/3", "c 3/3"],
    ],
    [
      "an import into its own exporter",
      () => scene({ mechanism: "import", consumers: ["a", "b"] }),
      ["a 2/2", "b 2/2"],
    ],
    [
      "importers whose names are prefixes of each other",
      () => scene({ mechanism: "import", clusters: ["eu", "eu-west", "b"], pods: { eu: 1, "eu-west": 2 } }),
      ["b 3/3"],
    ],
    [
      "UDP, TCP and SCTP ports",
      () => withPorts(["UDP", "TCP", "SCTP"].map((protocol) => ({ name: protocol.toLowerCase(), port: 53, protocol }))),
      ["b 2/2"],
    ],
    [
      "headless with no ports",
      () =>
        [HUB, "a", "b"].reduce(
          (base, cluster) => base.edit(cluster, "Service", ({ spec }) => Object.assign(spec, { clusterIP: "None" })),
          withPorts([]),
        ),
      ["b 2/2"],
    ],
    [
      "several slices",
      () =>
        scene()
          .add("a", handWrittenSlice(ID, "cart-more", ["10.10.1.1"]))
          .carry(),
      ["b 3/3"],
    ],
    ["dual stack", () => dualStack(["IPv4", "IPv6"]), ["b 4/4"]],
    ["dual stack into a single-stack consumer", () => dualStack(["IPv4"]), ["b 2/4"]],
    [
      "a terminating endpoint",
      () =>
        scene()
          .edit("a", "EndpointSlice", (slice) => {
            slice.endpoints[0].conditions = { ready: false, serving: true, terminating: true };
          })
          .carry(),
      ["b 1/1"],
    ],
    [
      "publishNotReadyAddresses",
      () =>
        scene({ spec: { publishNotReadyAddresses: true } }).edit("a", "Pod", (pod) => {
          pod.status.conditions = [];
        }),
      ["b 2/2"],
    ],
    [
      "ExternalName",
      () =>
        scene({
          pods: {},
          providers: ["a"],
          spec: { type: "ExternalName", externalName: "example.com", selector: undefined },
        }),
      ["b null/null"],
    ],
    ["a Service of type LoadBalancer", () => scene({ spec: { type: "LoadBalancer" } }), ["b 2/2"]],
  ])("%s is healthy", (_, build, counts) => {
    expect(countsOf(build())).toEqual(["healthy", ...counts]);
  });
});

describe("what cannot be read", () => {
  test("a consumer is unknown, not empty", () => {
    expect(countsOf(scene().hide("b"))).toEqual(["unknown", "b null/2"]);
  });

  test("collected Works stand in for a provider, unverified", () => {
    const { consumers, endpoints } = scene().hide("a").report();
    expect(consumers).toMatchObject([{ usable: 2, expected: 2 }]);
    expect(endpoints.map(({ verified }) => verified)).toEqual([false, false]);
  });

  test("without those, nothing is expected of it", () => {
    expect(countsOf(scene().hide("a").hide(HUB, ["Work"]))).toEqual(["unknown", "b 2/null"]);
  });
});

describe("older Karmada", () => {
  const oldFields = () =>
    scene().edit(HUB, "MultiClusterService", (mcs) => {
      mcs.spec = { types: ["CrossCluster"], serviceProvisionClusters: ["a"], serviceConsumptionClusters: ["b"] };
    });

  test("v1.8 honours the old fields, and needs no binding", () => {
    expect(
      countsOf(
        oldFields()
          .add(HUB, legacyCrd())
          .remove(HUB, "ResourceBinding", ({ spec }) => spec.resource.kind === "Service"),
      ),
    ).toEqual(["healthy", "b 2/2"]);
    expect(causesOf(oldFields().diagnose())).toContain("deprecated-fields-ignored");
  });

  test("up to v1.13 a label suspends a Work", () => {
    const labelled = scene()
      .hide("a")
      .edit(
        HUB,
        "Work",
        (work) => {
          work.spec.suspendDispatching = undefined;
          work.metadata.labels["propagation.karmada.io/instruction"] = "suppressed";
        },
        ({ spec }) => spec.suspendDispatching,
      );
    expect(countsOf(labelled)).toEqual(["unknown", "b 2/2"]);
  });

  test("endpoints withdrawn from a provider that is not ready have that one cause", () => {
    const withdrawn = scene()
      .remove("b", "EndpointSlice")
      .edit(
        HUB,
        "Cluster",
        ({ status }) => {
          status.conditions = [];
        },
        ({ metadata }) => metadata.name === "a",
      );
    expect(causesOf(withdrawn.diagnose())).toEqual(["cluster-not-ready@a"]);
  });
});

describe("root causes", () => {
  test("independent faults are each one", () => {
    expect(
      causesOf(
        scene({ gate: false, pods: { a: 1, c: 1 } })
          .setPods("c", 1, { ready: false })
          .diagnose(),
      ),
    ).toEqual(["controller-not-running", "pods-not-ready@c"]);
  });

  test.each([
    [2, "feature gate is off"],
    [600, "is down"],
  ])("a leader Lease renewed %i s ago means that the %s", (seconds, words) => {
    expect(scene({ gate: false }).lease("karmada-controller-manager", seconds).report().findings[0].summary).toContain(
      words,
    );
  });

  test("a controller that is down explains stale copies", () => {
    expect(causesOf(scene().setPods("a", 3).lease("karmada-controller-manager", 600).diagnose())).toEqual([
      "controller-not-running",
    ]);
  });

  test("a fault that our engine covers is info, but only while the engine runs", () => {
    const covered = synced(scene({ gate: false }))
      .lease("fairlead-sync", 1)
      .report();
    expect(covered.health).toBe("healthy");
    expect(covered.consumers[0].hops.filter(({ byFairlead }) => byFairlead).map(({ hop }) => hop)).toEqual([
      "collected",
      "dispatched",
      "delivered",
    ]);
    expect(causesOf(synced(scene({ gate: false })).diagnose())).toEqual([
      "controller-not-running",
      "engine-not-running",
    ]);
  });

  test("what has no route is covered only where our Works carry it", () => {
    const running = (base) => causesOf(base.lease("fairlead-sync", 1).diagnose());
    const reporting = synced(scene({ gate: false, pods: { a: 1, c: 1 } }).noRoute("c")).edit(
      HUB,
      "ResourceBinding",
      (binding) => {
        binding.status = { aggregatedStatus: [{ clusterName: "c", status: { readyReplicas: 1 } }] };
      },
    );
    expect(running(reporting)).toContain("controller-not-running");
    expect(running(scene({ gate: false }).noRoute("b").optIn())).toContain("controller-not-running");
    expect(running(synced(scene({ gate: false }).noRoute("b")))).toEqual(["cluster-unreadable@b"]);
  });

  test("dead endpoints in Karmada's copy are not covered", () => {
    expect(
      causesOf(
        synced(scene().setPods("a", 2, { first: 2 }))
          .lease("fairlead-sync", 1)
          .diagnose(),
      ),
    ).toEqual(["slices-stale@a"]);
  });
});
