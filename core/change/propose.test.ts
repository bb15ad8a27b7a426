import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { parseObject } from "@/core/objects/kinds";
import { apiEnablements } from "@/lab/shapes/cluster";
import { multiClusterService } from "@/lab/shapes/karmada";
import { HTTP_PORT, service } from "@/lab/shapes/kubernetes";
import { deployment, policy } from "@/tests/support/manifests";
import { ago, ID, NOW, scene } from "@/tests/support/scene";
import { named } from "@/tests/support/scene-edits";
import { synced } from "@/tests/support/scene-sync";
import { targetOf } from "../form/operations";
import { inLanguage } from "../language/text";
import { propose } from "./propose";

const FORM = { ...ID, goal: "cross-cluster", providers: ["a"], consumers: ["b"], sync: false };

function ask(base, request) {
  const all = (cluster, kind) => base.find(cluster, kind).map((object) => parseObject(kind, object));
  return inLanguage(
    propose(
      base.fleet(),
      request,
      { multiClusterServices: all(HUB, "MultiClusterService"), servicesIn: (cluster) => all(cluster, "Service") },
      NOW,
    ),
  );
}

/** A Service with Pods in `a`, not yet shared or placed, beside a service that shows whether the gate is on. */
const unshared = (options, gate = true) =>
  scene({ gate: false, ...options })
    .unplace("Service", "cart", "a")
    .remove("a", "EndpointSlice")
    .remove(HUB, "MultiClusterService")
    .add(HUB, multiClusterService({ ...ID, name: "other" }, {}, gate));
const create = (base, form = {}) => ask(base, { type: "create", form: { ...FORM, ...form } });
const raised = ({ checks }) =>
  checks.filter(({ severity }) => severity !== "info").map(({ severity, key }) => `${severity} ${key}`);
const writes = ({ operations }) =>
  operations.map((operation) => `${operation.verb} ${targetOf(operation).kind} ${targetOf(operation).metadata.name}`);
const ACCEPTED_LATE = {
  ...multiClusterService({ ...ID, name: "earlier", creationTimestamp: ago(3601) }, {}, true),
  status: { conditions: [{ type: "ServiceApplied", status: "True", lastTransitionTime: ago(2) }] },
};
const NODE_PORT = { type: "NodePort", ports: [{ ...HTTP_PORT, nodePort: 30_080 }] };

const withoutCrds = (base, ...clusters) =>
  base.edit(
    HUB,
    "Cluster",
    ({ status }) => {
      status.apiEnablements = apiEnablements(["Service", "EndpointSlice"]);
    },
    ({ metadata }) => clusters.includes(metadata.name),
  );
const placedImport = () =>
  scene({ mechanism: "import" }).add(HUB, policy("ServiceExport", ["a"]), policy("ServiceImport", ["b"]));

describe("the preflight", () => {
  test("passes a sound service, and counts the endpoints that its Pods would give", () => {
    const proposal = create(unshared());
    expect([proposal.checks, proposal.outcome.consumers]).toMatchObject([
      [],
      [{ cluster: "b", usable: 2, expected: 2 }],
    ]);
  });

  test.each([
    ["no Service", () => unshared().remove(HUB, "Service"), {}, ["error service"]],
    ["an unknown cluster", () => unshared(), { consumers: ["b", "x"] }, ["error cluster-not-found@x"]],
    ["the gate off", () => unshared({}, false), {}, ["warning gate"]],
    ["a backlog", () => unshared({}, false).add(HUB, ACCEPTED_LATE), {}, []],
    ["the controller manager down", () => unshared().lease("karmada-controller-manager", 90), {}, ["warning gate"]],
    ["the gate off, with Sync", () => unshared({}, false), { sync: true }, []],
    ["one provider with no Pods", () => unshared(), { providers: ["a", "c"] }, ["warning workload-not-placed@c"]],
    ["no provider with Pods", () => unshared(), { providers: ["c"] }, ["error workload-not-placed@c"]],
    [
      "a tainted consumer",
      () =>
        unshared().edit(
          HUB,
          "Cluster",
          ({ spec }) => {
            spec.taints = [{ key: "x", effect: "NoSchedule" }];
          },
          named("b"),
        ),
      {},
      ["error service-not-scheduled@b"],
    ],
    ["a missing namespace", () => unshared().remove("b", "Namespace"), {}, ["error namespace-missing@b"]],
    [
      "a nodePort that is taken",
      () => unshared({ spec: NODE_PORT }).add("b", service({ namespace: "x", name: "y" }, NODE_PORT)),
      {},
      ["error node-port@b"],
    ],
    ["a member's own Service", () => unshared().add("b", service(ID)), {}, ["warning overwrite@b"]],
    [
      "a policy that would lose the Service",
      () =>
        unshared()
          .place(service(ID), ["c"])
          .add(HUB, { kind: "PropagationPolicy", metadata: ID, spec: { resourceSelectors: [{ kind: "Service" }] } }),
      {},
      ["warning policy-loses@c"],
    ],
    [
      "a local traffic policy",
      () => unshared({ spec: { internalTrafficPolicy: "Local" } }),
      {},
      ["error traffic-policy-local@b"],
    ],
    ["a consumer out of sight", () => unshared().noRoute("b"), {}, []],
    [
      "a load balancer that nothing serves",
      () => unshared(),
      { goal: "load-balancer" },
      ["warning load-balancer-unserved@undefined", "warning service-not-scheduled@a"],
    ],
    ["an import", () => unshared(), { goal: "import" }, []],
  ])("with %s", (_, build, form, expected) => {
    expect(raised(create(build(), form))).toEqual(expected);
  });
});

test("an import's set brings the CRD that a member lacks, and a second try makes only the rest", () => {
  const base = withoutCrds(unshared(), "b");
  const first = create(base, { goal: "import" });
  expect(writes(first)).toEqual([
    "create ClusterPropagationPolicy serviceimports-crd",
    "create PropagationPolicy cart-export",
    "create PropagationPolicy cart-import",
    "create ServiceExport cart",
    "create ServiceImport cart",
  ]);
  expect(first.manifests.at(-1).spec.ports).toEqual([{ name: "http", port: 80, protocol: "TCP" }]);
  expect([first.awaitedCrds, first.outcome.consumers[0].state]).toEqual([
    [{ kind: "ServiceImport", cluster: "b" }],
    "passed",
  ]);
  const second = create(base.add(HUB, ...first.manifests.slice(0, 3)), { goal: "import" });
  expect([raised(second), writes(second)]).toEqual([[], ["create ServiceExport cart", "create ServiceImport cart"]]);
});

test("a service that exists is not created again, even where only the opt-in differs", () => {
  for (const [base, goal] of [
    [scene(), "cross-cluster"],
    [placedImport(), "import"],
  ]) {
    const proposal = create(base, { goal, sync: true });
    expect([raised(proposal), proposal.manifests]).toEqual([["error exists"], undefined]);
  }
});

test("a deleted import is made again with the policy that was kept", () => {
  const [kept] = create(unshared(), { goal: "import" }).manifests;
  kept.spec.placement.clusterTolerations = [{ key: "added by the webhook", operator: "Exists" }];
  const again = (providers) => create(unshared({ pods: { a: 1, c: 1 } }).add(HUB, kept), { goal: "import", providers });
  const rest = ["create PropagationPolicy cart-import", "create ServiceExport cart", "create ServiceImport cart"];
  expect([raised(again(["a"])), writes(again(["a"]))]).toEqual([[], rest]);
  expect([raised(again(["c"])), writes(again(["c"]))]).toEqual([
    ["warning policy-loses@a"],
    ["patch PropagationPolicy cart-export", ...rest],
  ]);
});

describe("a Service that the form creates too", () => {
  const withWorkload = (options, form) =>
    create(unshared().remove(HUB, "Service").add(HUB, deployment(options)), { createService: true, ...form });

  test("takes the workload's selector and ports, and comes before what shares it", () => {
    const ports = [
      { name: "web", containerPort: 8080 },
      { containerPort: 53, protocol: "UDP" },
    ];
    const proposal = withWorkload({ ports }, { goal: "import" });
    expect(writes(proposal).slice(1, 4)).toEqual([
      "create PropagationPolicy cart-import",
      "create Service cart",
      "create ServiceExport cart",
    ]);
    expect(proposal.manifests[2].spec).toEqual({
      selector: { app: "cart" },
      ports: [
        { name: "web", port: 8080, targetPort: 8080, protocol: "TCP" },
        { name: "udp-53", port: 53, targetPort: 53, protocol: "UDP" },
      ],
    });
    expect(proposal.outcome.consumers).toMatchObject([{ cluster: "b", usable: 2 }]);
  });

  test("needs a port where the workload declares none", () => {
    expect(raised(withWorkload({ ports: [] }))).toEqual(["error port"]);
    expect(withWorkload({ ports: [] }, { port: 8080 }).manifests[0].spec.ports).toMatchObject([{ port: 8080 }]);
  });
});

describe("adding or removing one cluster", () => {
  const role = (base, verb, field, cluster) =>
    ask(base, { type: "role", id: { ...ID, kind: "MultiClusterService" }, verb, field, cluster });

  test.each([
    ["providers", "a"],
    ["consumers", "b"],
  ])("never empties the %s", (field, cluster) => {
    const proposal = role(scene(), "remove", field, cluster);
    expect([raised(proposal), proposal.operations]).toEqual([["error last"], []]);
  });

  test("spells out a list of all clusters, and warns of that", () => {
    const all = () => scene({ lists: false, providers: ["a", "b", "c"], consumers: ["a", "b", "c"] });
    const proposal = role(all(), "remove", "consumers", "c");
    expect([raised(proposal), proposal.operations[0].body.spec.consumerClusters]).toEqual([
      ["warning spelled-out"],
      [{ name: "a" }, { name: "b" }],
    ]);
    expect(raised(role(all().hide(HUB, ["Cluster"]), "remove", "consumers", "c"))).toEqual(["error clusters"]);
    expect(role(all(), "add", "consumers", "c").operations).toEqual([]);
  });
});

describe("an edit", () => {
  const edit = (base, form, baseline = FORM) => ask(base, { type: "edit", form: { ...baseline, ...form }, baseline });

  test("patches only what changed, and says who gains and loses", () => {
    const { operations, effects } = edit(scene(), { consumers: ["c"] });
    expect(JSON.parse(JSON.stringify(operations[0].body))).toEqual({ spec: { consumerClusters: [{ name: "c" }] } });
    expect(effects).toEqual([
      "b stops being a consumer. b loses 2 endpoints of a.",
      "c becomes a consumer. c gains 2 endpoints of a.",
      "The Service is removed from b, so calls to it there will fail.",
    ]);
  });

  test.each([
    [["b"], { consumers: ["a", "b"] }, ["a becomes a consumer. a gains 3 endpoints of c."]],
    [["a", "b"], { providers: ["c"] }, ["b loses 2 endpoints of a."]],
    [
      ["b", "c"],
      { providers: ["c"] },
      ["b and c each lose 2 endpoints of a.", expect.stringContaining("removed from a")],
    ],
  ])(
    "with the consumers %j and %j, a cluster's own endpoints are neither gained nor lost",
    (consumers, form, effects) => {
      const baseline = { ...FORM, providers: ["a", "c"], consumers };
      expect(edit(scene({ pods: { a: 2, c: 3 }, consumers }), form, baseline).effects).toEqual(effects);
    },
  );

  test("says what consumers lose without Sync, and draws no graph in which they keep it", () => {
    const stop = (base) => edit(base, { sync: false }, { ...FORM, sync: true });
    const { checks, outcome } = stop(synced(scene({ gate: false })));
    expect([checks[0].message, outcome]).toEqual([
      "Without sync, consumers lose the endpoints that only Fairlead delivers: 2 in b.",
      undefined,
    ]);
    expect(raised(stop(scene().optIn()))).toEqual([]);
  });

  test.each([
    ["the gate is off", () => scene({ gate: false }), () => unshared({}, false)],
    [
      "the controller manager is down",
      () => scene().lease("karmada-controller-manager", 90),
      () => unshared().lease("karmada-controller-manager", 90),
    ],
  ])("like a creation, promises no endpoint while %s, unless Fairlead syncs it", (_, shared, notShared) => {
    const both = (sync) => [edit(shared(), { consumers: ["b", "c"], sync }), create(notShared(), { sync })];
    const gain = "c becomes a consumer. c gains 2 endpoints of a.";
    expect(both(false)).toMatchObject([
      { outcome: undefined, effects: [expect.stringContaining("holds only once it does"), gain] },
      { outcome: undefined, effects: [] },
    ]);
    expect(both(true)).toMatchObject([
      { outcome: { health: "healthy" }, effects: [gain] },
      { outcome: { health: "healthy" } },
    ]);
  });

  test("is refused where it leaves only a provider that had a mere warning", () => {
    const baseline = { ...FORM, providers: ["a", "c"] };
    expect(raised(edit(scene({ providers: ["a", "c"] }), { providers: ["c"] }, baseline))).toEqual([
      "error workload-not-placed@c",
    ]);
  });

  test("does not promise that an import loses the endpoints of a provider that is down", () => {
    const base = scene({ mechanism: "import", pods: { a: 1, c: 1 } }).add(
      HUB,
      policy("ServiceExport", ["a", "c"]),
      policy("ServiceImport", ["b"]),
    );
    const last = () =>
      edit(base, { providers: ["a"] }, { ...FORM, goal: "import", providers: ["a", "c"] }).effects.at(-1);
    expect(last()).toBe("b loses 1 endpoint of c.");
    base.setReady("c", false);
    expect(last()).toContain("cannot withdraw the endpoints of c");
  });

  test("waits for a CRD only in a cluster that it adds", () => {
    const baseline = { ...FORM, goal: "import" };
    const awaited = (form) => edit(withoutCrds(placedImport(), "b", "c"), form, baseline).awaitedCrds;
    expect([awaited({ sync: true }), awaited({ consumers: ["b", "c"] })]).toEqual([
      [],
      [{ kind: "ServiceImport", cluster: "c" }],
    ]);
  });

  test("does not wait for a CRD that nothing will bring", () => {
    const crds = {
      resourceSelectors: [{ kind: "CustomResourceDefinition" }],
      placement: { clusterAffinity: { clusterNames: ["a"] } },
    };
    const base = withoutCrds(placedImport(), "c").add(HUB, {
      kind: "ClusterPropagationPolicy",
      metadata: { name: "crds" },
      spec: crds,
    });
    const proposal = edit(base, { consumers: ["b", "c"] }, { ...FORM, goal: "import" });
    expect([raised(proposal), proposal.awaitedCrds]).toEqual([["error crd-missing@ServiceImport/c"], []]);
  });

  test("merges with another's change to the same list, and names it", () => {
    const { operations, checks } = edit(scene({ consumers: ["b", "c"] }), { consumers: ["a", "b"] });
    expect(operations[0].body.spec.consumerClusters).toEqual([{ name: "a" }, { name: "b" }, { name: "c" }]);
    expect(checks).toMatchObject([{ severity: "info", message: "Someone added c to the consumers." }]);
  });

  test("writes nothing while a list is in conflict", () => {
    const proposal = edit(scene(), { consumers: ["c"] }, { ...FORM, consumers: ["b", "c"] });
    expect([raised(proposal), proposal.operations]).toEqual([["error conflict@consumers"], []]);
  });

  test.each([
    ["argocd.argoproj.io/tracking-id", "Argo CD"],
    ["kustomize.toolkit.fluxcd.io/name", "Flux"],
    ["meta.helm.sh/release-name", "Helm"],
  ])("warns where %s shows an owner", (key, owner) => {
    const owned = scene().edit(HUB, "MultiClusterService", ({ metadata }) => {
      metadata.annotations = { [key]: "x" };
    });
    expect(edit(owned, { sync: true }).checks.at(-1)).toMatchObject({
      severity: "warning",
      message: expect.stringContaining(`${owner} owns`),
    });
  });
});

test("an export that was refused before its CRD came is scheduled again", () => {
  const status = {
    conditions: [{ type: "Scheduled", status: "False", message: "1 cluster(s) did not have the API resource." }],
  };
  const stuck = scene({ mechanism: "import", gate: false })
    .unplace("ServiceExport", "cart", "a")
    .edit(HUB, "ResourceBinding", (binding) => Object.assign(binding, { status }), named("cart-serviceexport"));
  expect(stuck.report().findings[0].fix).toContain("does not try again by itself");
  expect(
    writes(ask(stuck, { type: "repair", id: { ...ID, kind: "ServiceImport" }, code: "export-not-propagated" })),
  ).toEqual(["patch ResourceBinding cart-serviceexport"]);
});
