import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { ageing } from "@/core/flow/ages";
import { workName } from "@/core/objects/works";
import { boundWork } from "@/lab/shapes/karmada";
import { handWrittenSlice, service } from "@/lab/shapes/kubernetes";
import { ago, ID, isCopy, isWork, NOW, OWNER, scene } from "@/tests/support/scene";
import { applyPlan, holdsOf, planOf, stepsOf, synced } from "@/tests/support/scene-sync";

const gateOff = (options) => scene({ gate: false, ...options });
const GRACE = { graceMs: 20_000 };
const bodyOf = (plan, kind) => plan.changes.find((change) => change.kind === kind).write.body;
const optOut = (base) =>
  base.edit(HUB, "MultiClusterService", ({ metadata }) => {
    metadata.annotations = {};
  });

describe("what it writes", () => {
  test("nothing without the annotation, and nothing where Karmada delivers", () => {
    expect([planOf(gateOff()).changes, planOf(scene().optIn()).changes]).toEqual([[], []]);
  });

  test("a copy with fresh metadata, and nothing that is local to the provider", () => {
    const source = gateOff()
      .optIn()
      .edit("a", "EndpointSlice", (slice) => {
        slice.metadata.labels.team = "shop";
        Object.assign(slice.endpoints[0], {
          hostname: "cart-0",
          zone: "z1",
          hints: { forZones: [{ name: "z1" }], forNodes: [{ name: "a-node" }] },
        });
        slice.endpoints[1].hints = { forNodes: [{ name: "a-node" }] };
      });
    expect(JSON.parse(JSON.stringify(bodyOf(planOf(source), "EndpointSlice")))).toEqual({
      apiVersion: "discovery.k8s.io/v1",
      kind: "EndpointSlice",
      metadata: {
        name: expect.stringMatching(/^cart-a-[a-z0-9]+$/),
        namespace: "shop",
        labels: {
          "app.kubernetes.io/managed-by": "fairlead",
          "kubernetes.io/service-name": "cart",
          "endpointslice.kubernetes.io/managed-by": "endpointslice-dispatch-controller.karmada.io",
        },
        annotations: {
          "fairlead.dev/owner": OWNER,
          "fairlead.dev/service": "cart",
          "fairlead.dev/provider": "a",
          "fairlead.dev/source": "cart-ax",
          "fairlead.dev/synced-at": ago(0),
        },
      },
      addressType: "IPv4",
      ports: [{ name: "http", protocol: "TCP", port: 8080 }],
      endpoints: [
        {
          addresses: ["10.10.0.1"],
          conditions: { ready: true },
          hostname: "cart-0",
          zone: "z1",
          hints: { forZones: [{ name: "z1" }] },
        },
        { addresses: ["10.10.0.2"], conditions: { ready: true } },
      ],
    });
  });

  test.each([
    ["10.96.0.7", undefined],
    ["None", "None"],
  ])("a Service with cluster IP %s gets %s", (clusterIP, wanted) => {
    const { spec } = bodyOf(
      planOf(
        gateOff({
          spec: {
            clusterIP,
            clusterIPs: [clusterIP],
            externalIPs: ["192.0.2.1"],
            healthCheckNodePort: 30_001,
            sessionAffinity: "ClientIP",
          },
        }).optIn(),
      ),
      "Service",
    );
    expect(spec.clusterIP).toBe(wanted);
    expect(
      ["clusterIPs", "externalIPs", "healthCheckNodePort", "sessionAffinity"].filter((field) => field in spec),
    ).toEqual(["sessionAffinity"]);
  });

  test.each([
    [
      "a binding targets the cluster",
      (base) => base.place(service(ID), ["a", "b"]).remove("b", "Service"),
      "karmada-decides@b",
    ],
    [
      "an OverridePolicy selects it",
      (base) =>
        base.add(HUB, { kind: "OverridePolicy", metadata: ID, spec: { resourceSelectors: [{ kind: "Service" }] } }),
      "karmada-decides@b",
    ],
    [
      "a taint excludes the cluster",
      (base) =>
        base.edit(HUB, "Cluster", ({ spec }) => {
          spec.taints = [{ key: "x", effect: "NoSchedule" }];
        }),
      "karmada-decides@b",
    ],
    ["bindings cannot be read", (base) => base.hide(HUB, ["ResourceBinding"]), "unreadable@b"],
    ["override policies cannot be read", (base) => base.hide(HUB, ["ClusterOverridePolicy"]), "unreadable@b"],
  ])("no Service where %s", (_, arrange, reason) => {
    const plan = planOf(arrange(gateOff().optIn()));
    expect([stepsOf(plan), holdsOf(plan)]).toEqual([["create EndpointSlice in b"], [reason]]);
  });

  test("no address that is the consumer's own", () => {
    const plan = planOf(
      gateOff()
        .optIn()
        .add("b", { kind: "Pod", metadata: { ...ID, name: "local" }, status: { podIP: "10.10.0.1" } }),
    );
    expect(bodyOf(plan, "EndpointSlice").endpoints.map(({ addresses }) => addresses[0])).toEqual(["10.10.0.2"]);
    expect(holdsOf(plan)).toEqual(["overlap@b"]);
  });

  test.each([
    ["kube-system", "dns", undefined],
    ["karmada-cluster", "x", undefined],
    ["default", "kubernetes", ["*"]],
    ["shop", "cart", ["team-*"]],
  ])("nothing for %s/%s with namespaces %j", (namespace, name, namespaces) => {
    const plan = planOf(gateOff({ id: { namespace, name } }).optIn(), { namespaces });
    expect([stepsOf(plan), holdsOf(plan)]).toEqual([[], ["not-allowed"]]);
  });
});

describe("beside Karmada", () => {
  const justChanged = (base) =>
    base.edit("a", "EndpointSlice", ({ metadata }) => {
      metadata.managedFields = [{ time: ago(1) }];
    });

  test("the first gap waits for the grace period, unless Karmada has no finalizer", () => {
    expect(holdsOf(planOf(justChanged(scene().optIn().setPods("a", 3)), GRACE))).toEqual(["grace@b"]);
    expect(stepsOf(planOf(justChanged(gateOff().optIn()), GRACE))).toContain("create EndpointSlice in b");
  });

  test("while we cover a pair, a new slice is copied at once", () => {
    const covering = synced(scene().remove("b", "EndpointSlice", isCopy)).add(
      "a",
      handWrittenSlice(ID, "cart-new", ["10.10.1.1"]),
    );
    expect(stepsOf(planOf(justChanged(covering), GRACE))).toEqual(["create EndpointSlice in b"]);
  });

  test("ours goes only once Karmada's copy has matched for the grace period", () => {
    const recovered = synced(scene().remove("b", "EndpointSlice", isCopy)).carry();
    const after = (seconds) =>
      stepsOf(
        planOf(recovered, {
          ages: ageing({ now: NOW, ...GRACE, watched: true, previous: new Map([["match a>b", NOW - seconds * 1000]]) }),
        }),
      );
    expect([stepsOf(planOf(recovered, GRACE)), after(19), after(20)]).toEqual([[], [], ["delete EndpointSlice in b"]]);
  });

  test("dead endpoints in Karmada's copies remain, and the plan says so", () => {
    const plan = planOf(scene().optIn().setPods("a", 1));
    expect([stepsOf(plan), holdsOf(plan)]).toEqual([[], ["dead-endpoints@b"]]);
  });

  test("our Service is handed over in one update, and never deleted after", () => {
    const wanted = synced(gateOff()).add(HUB, boundWork("b", service(ID)));
    const plan = planOf(wanted);
    expect(stepsOf(plan)).toEqual(["hand-over Service in b"]);
    expect(applyPlan(wanted, plan).find("b", "Service")[0].metadata).toMatchObject({
      labels: { "karmada.io/managed": "true" },
      annotations: {
        "work.karmada.io/name": workName("Service", "shop", "cart"),
        "work.karmada.io/namespace": "karmada-es-b",
      },
    });
    expect(stepsOf(planOf(wanted.remove(HUB, "Service").remove(HUB, "Work")))).toEqual(["delete EndpointSlice in b"]);
  });
});

describe("with no route", () => {
  test("Works have Karmada's conventional name", () => {
    expect(workName("Service", "default", "nginx")).toBe("nginx-64b7849b5");
  });

  test("a consumer gets Works that Karmada will restore, and will not take for its own", () => {
    const plan = planOf(gateOff().optIn().noRoute("b"));
    expect([stepsOf(plan), holdsOf(plan)]).toEqual([
      ["create Service for b", "create EndpointSlice for b"],
      ["work-overwrites@b"],
    ]);
    const { metadata, spec } = bodyOf(plan, "EndpointSlice");
    expect(metadata).toMatchObject({ namespace: "karmada-es-b", finalizers: ["karmada.io/execution-controller"] });
    expect(spec.workload.manifests[0].metadata).toMatchObject({
      labels: { "karmada.io/managed": "true" },
      annotations: { "work.karmada.io/name": metadata.name },
    });
    expect(JSON.stringify(plan.changes)).not.toMatch(/(multiclusterservice|endpointslice)\.karmada\.io\//);
  });

  test("a provider that Karmada does not collect cannot be synced, and both remedies are named", () => {
    expect(planOf(gateOff().optIn().noRoute("a")).holds[0].reason).toMatch(/--member a=CONTEXT.*gate/);
  });

  test("a collected provider is copied unverified, but not one that is merely down", () => {
    const gap = () => scene().optIn().remove("b", "EndpointSlice");
    expect(planOf(gap().noRoute("a")).changes[0].reason).toContain("This is unverified");
    expect(planOf(gap().hide("a")).changes).toEqual([]);
  });

  test("a Work that Karmada took over is left alone, and one being deleted is pending", () => {
    const stopped = optOut(synced(gateOff().noRoute("b")))
      .edit(
        HUB,
        "Work",
        ({ metadata }) => {
          metadata.labels["resourcebinding.karmada.io/permanent-id"] = "1";
        },
        isWork("b", "Service"),
      )
      .edit(
        HUB,
        "Work",
        ({ metadata }) => {
          metadata.deletionTimestamp = ago(1);
        },
        isWork("b"),
      );
    const plan = planOf(stopped, { intent: "stop-and-remove-services" });
    expect([stepsOf(plan), holdsOf(plan)]).toEqual([[], ["removal-pending@b"]]);
  });
});

describe("what it removes", () => {
  const [COPY, SERVICE] = ["delete EndpointSlice in b", "delete Service in b"];
  const lists = (spec) => (base) => base.edit(HUB, "MultiClusterService", (mcs) => Object.assign(mcs.spec, spec));

  test.each([
    ["the annotation goes", optOut, [COPY]],
    ["the MultiClusterService goes", (base) => base.remove(HUB, "MultiClusterService"), [COPY]],
    [
      "it has a deletionTimestamp",
      (base) =>
        base.edit(HUB, "MultiClusterService", ({ metadata }) => {
          metadata.deletionTimestamp = ago(1);
        }),
      [COPY],
    ],
    ["the Service goes", (base) => base.remove(HUB, "Service"), [COPY, SERVICE]],
    ["the consumer is dropped", lists({ consumerClusters: [{ name: "a" }] }), [COPY, SERVICE]],
    [
      "the provider leaves the fleet",
      (base) => base.remove(HUB, "Cluster", ({ metadata }) => metadata.name === "a"),
      [COPY],
    ],
    ["the source goes", (base) => base.remove("a", "EndpointSlice"), [COPY]],
    ["the provider cannot be read", (base) => base.hide("a"), []],
    [
      "the consumer is dropped, but Clusters cannot be read",
      (base) => lists({ consumerClusters: [{ name: "a" }] })(base).hide(HUB, ["Cluster"]),
      [],
    ],
    [
      "another control plane owns it",
      (base) =>
        optOut(base).edit(HUB, "Namespace", ({ metadata }) => {
          metadata.uid = "another";
        }),
      [],
    ],
  ])("when %s", (_, change, steps) => {
    expect(stepsOf(planOf(change(synced(gateOff()))))).toEqual(steps);
  });
});
