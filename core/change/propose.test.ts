import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { parseObject } from "@/core/objects/kinds";
import { apiEnablements } from "@/lab/shapes/cluster";
import { multiClusterService } from "@/lab/shapes/karmada";
import { HTTP_PORT, service } from "@/lab/shapes/kubernetes";
import { ago, ID, NOW, scene } from "@/tests/support/scene";
import { named } from "@/tests/support/scene-edits";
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
  const base = unshared().edit(
    HUB,
    "Cluster",
    ({ status }) => {
      status.apiEnablements = apiEnablements(["Service", "EndpointSlice"]);
    },
    named("b"),
  );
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

describe("an edit", () => {
  const edit = (base, form, baseline = FORM) => ask(base, { type: "edit", form: { ...baseline, ...form }, baseline });

  test("patches only what changed, and says who gains and loses", () => {
    const { operations, effects } = edit(scene(), { consumers: ["c"] });
    expect(JSON.parse(JSON.stringify(operations[0].body))).toEqual({ spec: { consumerClusters: [{ name: "c" }] } });
    expect(effects).toEqual([
      "b stops being a consumer, and loses 2 endpoints.",
      "c becomes a consumer, and gains 2 endpoints.",
    ]);
  });

  test("keeps another's change to another field, and refuses to overwrite one to the same", () => {
    const theirs = () => scene({ pods: { a: 1, c: 1 } });
    expect(edit(theirs(), { consumers: ["a", "b"] }).operations[0].body.spec.providerClusters).toBeUndefined();
    expect(raised(edit(theirs(), { providers: ["b"] }))).toEqual(["error conflict"]);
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
