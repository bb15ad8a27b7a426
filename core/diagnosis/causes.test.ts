// Which of several findings is the cause, and what it may claim.

import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { binding, boundWork } from "@/lab/shapes/karmada";
import { HTTP_PORT } from "@/lab/shapes/kubernetes";
import { capture } from "@/server/snapshot/capture";
import { ago, causesOf, ID, isCopy, isWork, scene } from "@/tests/support/scene";
import {
  bindingOf,
  named,
  overridden,
  overriding,
  podless,
  policy,
  refuse,
  selecting,
  set,
  suspending,
  uncarried,
  unsent,
} from "@/tests/support/scene-edits";
import { holdsOf, planOf, stepsOf } from "@/tests/support/scene-sync";

const causes = (base) => causesOf(base.diagnose());
const first = (base) => base.report().findings[0];
const linked = (base) => first(base).objects.map(({ kind, name }) => `${kind} ${name}`);
const imported = (options) => scene({ mechanism: "import", ...options });
const emptied = (base) => base.edit("a", "EndpointSlice", (slice) => Object.assign(slice, { endpoints: [] })).carry();
const OTHER_SELECTOR = { selector: { app: "canary" } };
const placing = (kind, placement, rest) =>
  policy("PropagationPolicy", "placer", { resourceSelectors: [selecting(kind)], placement, ...rest });
const tainted = (base, cluster) =>
  base.edit(HUB, "Cluster", set("spec", { taints: [{ key: "gpu", effect: "NoSchedule" }] }), named(cluster));

test("an import's slices without the managed-by label are Karmada's copies, and Sync leaves them alone", () => {
  const base = imported({ consumers: ["a", "b"] });
  const unlabel = ({ metadata }) => delete metadata.labels["endpointslice.kubernetes.io/managed-by"];
  for (const cluster of [HUB, "a", "b"]) base.edit(cluster, "EndpointSlice", unlabel, isCopy);
  expect([base.report().findings, planOf(base.optIn())]).toMatchObject([[], { changes: [], holds: [] }]);
});

describe("an override", () => {
  test("of a provider's selector is the one cause, as severe as its effect, and links the policy", () => {
    const base = emptied(overridden(scene(), "a", "/spec/selector/app", OTHER_SELECTOR)).add(
      HUB,
      overriding("/spec/selector/app"),
    );
    expect(causes(base)).toEqual(["service-overridden@a"]);
    expect(first(base)).toMatchObject({
      severity: "error",
      hop: "backends",
      summary: expect.stringContaining("OverridePolicy local changes /spec/selector/app"),
    });
    expect(linked(base)[0]).toBe("OverridePolicy local");
  });

  test("that removes the selector is found although another provider serves", () => {
    expect(
      causes(emptied(overridden(scene({ pods: { a: 1, c: 1 } }), "a", "/spec/selector", { selector: undefined }))),
    ).toEqual(["service-overridden@a"]);
  });

  test("of a provider's port name explains the mismatch in every consumer", () => {
    const base = overridden(
      scene({ consumers: ["b", "c"] }),
      "a",
      "/spec/ports/0/name",
      { ports: [{ ...HTTP_PORT, name: "x" }] },
      "policy.karmada.io/applied-cluster-overrides",
    )
      .edit("a", "EndpointSlice", ({ ports }) => Object.assign(ports[0], { name: "x" }))
      .carry();
    expect([causes(base), first(base).summary]).toEqual([
      ["service-overridden@a"],
      expect.stringContaining("ClusterOverridePolicy local"),
    ]);
  });

  test("that makes the member refuse the Service explains the refusal", () => {
    const base = overridden(scene(), "b", "/spec/ports/0/nodePort", {}).remove("b", "Service");
    expect(causes(base.edit(HUB, "Work", refuse("spec.ports[0].nodePort: Forbidden"), isWork("b", "Service")))).toEqual(
      ["service-overridden@b"],
    );
  });

  test("of another field is not blamed, and none is suspected where none applies", () => {
    const base = overridden(scene(), "b", "/spec/type", { ports: [{ ...HTTP_PORT, name: "x" }] });
    expect(causes(base)).toEqual(["port-name-mismatch@b"]);
    expect(first(base).fix).not.toContain("Override");
  });

  test("leaves none of its values in a snapshot", () => {
    const base = emptied(overridden(scene(), "a", "/spec/selector/app", OTHER_SELECTOR));
    const saved = JSON.stringify(capture(base.fleet(), ID).files);
    expect([saved.includes("/spec/selector/app"), saved.includes("s3cret")]).toEqual([true, false]);
  });

  const event = (kind, cluster) => ({
    kind: "Event",
    metadata: { ...ID, name: "cart.1" },
    involvedObject: { kind, name: "cart" },
    reason: "ApplyOverridePolicyFailed",
    message: `Apply override policy(shop/local) for cluster(${cluster}) failed.`,
  });

  test("whose failure only an Event shows needs a gap as well, and must still apply", () => {
    const failing = (base, clusterNames) =>
      base.add(HUB, overriding("/metadata/labels/x", { clusterNames }), event("Service", "b"));
    expect(causes(failing(unsent(scene(), "b"), ["b"]))).toEqual(["override-failed@b"]);
    expect(causes(failing(unsent(scene(), "b"), ["c"]))).toEqual(["service-not-applied@b"]);
    expect(causes(failing(scene(), ["b"]))).toEqual([]);
  });

  test("that fails on the workload explains the missing Pods", () => {
    const base = scene()
      .setPods("a", 0)
      .carry()
      .add(HUB, overriding("/spec/x", undefined, []), event("Deployment", "a"));
    expect(causes(base)).toEqual(["override-failed@a"]);
  });
});

test.each([
  ["selector", () => emptied(scene().edit("a", "Service", set("spec", OTHER_SELECTOR))), "a"],
  ["ports", () => scene().edit("b", "Service", set("spec", { ports: [{ ...HTTP_PORT, name: "x" }] })), "b"],
])("a Service that was refused as it already exists explains its wrong %s", (_, build, cluster) => {
  const base = build().edit(HUB, "Work", refuse("resource already exists in the cluster"), isWork(cluster, "Service"));
  expect([causes(base), first(base).severity, linked(base)[0]]).toEqual([
    [`service-not-applied@${cluster}`],
    "error",
    "Service cart",
  ]);
});

describe("a provider without Pods", () => {
  const elsewhere = () => scene({ providers: ["a", "c"] });
  const quota = (hard, used) => ({
    kind: "ResourceQuota",
    metadata: { ...ID, name: "limits" },
    status: { hard, used },
  });

  test("names a quota only if that is full of something that Pods need", () => {
    const summaryWith = (hard, used) => first(podless(scene(), "a").add("a", quota(hard, used))).summary;
    expect(summaryWith({ "requests.cpu": "500m" }, { "requests.cpu": "500m" })).toContain(
      "ResourceQuota limits has no requests.cpu left",
    );
    expect(summaryWith({ pods: "5", secrets: "1" }, { pods: "0", secrets: "1" })).not.toContain("ResourceQuota");
  });

  test("is said to be scaled to 0 where it is", () => {
    expect(first(podless(scene(), "a").edit(HUB, "Deployment", set("spec", { replicas: 0 }))).summary).toContain(
      "scaled to 0",
    );
  });

  test("is no fault where every cluster provides and its share of the replicas is none", () => {
    const divided = set("spec", { replicas: 2, clusters: [{ name: "a", replicas: 2 }, { name: "b" }] });
    const base = podless(
      scene({ lists: false, clusters: ["a", "b"], pods: { a: 2, b: 1 }, consumers: ["a", "b"] }),
      "b",
    );
    expect(causes(base)).toEqual(["pods-not-created@b"]);
    expect(causes(base.edit(HUB, "ResourceBinding", divided, bindingOf("Deployment")))).toEqual([]);
  });

  test("is not called unplaced while a workload that was not read is placed there", () => {
    expect(causes(podless(scene(), "a").hide(HUB, ["Deployment"]))).toEqual(["no-ready-endpoints"]);
    const rollout = binding("Rollout", ID, ["c"]);
    rollout.spec.replicas = 2;
    expect(causes(elsewhere().add(HUB, rollout))).toEqual(["provider-without-pods@c"]);
  });

  test("is told of the policy that exists, and to add one only where none does", () => {
    expect(first(elsewhere().add(HUB, placing("Deployment"))).fix).toContain(
      "PropagationPolicy placer places Deployment cart, and leaves out c",
    );
    const unbound = () => scene().setPods("a", 0).carry().remove(HUB, "ResourceBinding", bindingOf("Deployment"));
    expect(first(unbound()).fix).toContain("Add a PropagationPolicy");
    expect(first(unbound().add(HUB, placing("Deployment"))).fix).toContain("has not acted on it");
    expect(first(unbound().hide(HUB, ["ClusterPropagationPolicy"])).fix).toContain("were not read");
  });

  test("whose workload is suspended names the policy that keeps writing that", () => {
    const suspension = { dispatchingOnClusters: { clusterNames: ["a"] } };
    const base = suspending(podless(scene(), "a"), "Deployment", suspension).add(
      HUB,
      placing("Deployment", {}, { suspension }),
    );
    expect([causes(base), linked(base)]).toEqual([
      ["dispatch-suspended@a"],
      ["PropagationPolicy placer", "ResourceBinding cart-deployment"],
    ]);
  });
});

describe("an export without a binding", () => {
  const unbound = () =>
    uncarried(imported())
      .unplace("ServiceExport", "cart", "a")
      .remove(HUB, "ResourceBinding", bindingOf("ServiceExport"));

  test.each([
    ["no policy", unbound, "No policy selects"],
    ["a policy", () => unbound().add(HUB, placing("ServiceExport")), "has not yet acted on PropagationPolicy placer"],
    ["policies that were not read", () => unbound().hide(HUB, ["PropagationPolicy"]), "has made no ResourceBinding"],
  ])("with %s", (_, build, words) => {
    expect(first(build()).summary).toContain(words);
  });

  test("waits for a controller manager that is down, unless it has no policy anyway", () => {
    const down = (base) => causes(base.lease("karmada-controller-manager", 600));
    expect([down(unbound().add(HUB, placing("ServiceExport"))), down(unbound())]).toEqual([
      ["controller-not-running"],
      ["export-not-propagated"],
    ]);
  });
});

test("a taint is a cause only where the placement admits the cluster and does not tolerate it", () => {
  const unscheduled = (placement) =>
    first(
      tainted(uncarried(imported()), "a")
        .unplace("Service", "cart", "a")
        .edit(HUB, "ResourceBinding", set("spec", { placement }), named("cart-service")),
    ).summary;
  expect(unscheduled({})).toContain("The taint gpu:NoSchedule");
  expect(unscheduled({ clusterTolerations: [{ key: "gpu", operator: "Exists" }] })).not.toContain("taint");
  expect(unscheduled({ clusterAffinity: { clusterNames: ["c"] } })).not.toContain("taint");
});

test("a cluster outside an import's region need not have its CRD", () => {
  const placedIn = (region) =>
    causes(
      imported()
        .edit(
          HUB,
          "Cluster",
          (cluster) => {
            cluster.spec.region = "europe";
            cluster.status.apiEnablements.pop();
          },
          named("c"),
        )
        .edit(
          HUB,
          "ResourceBinding",
          set("spec", {
            placement: {
              clusterAffinity: {
                fieldSelector: { matchExpressions: [{ key: "region", operator: "In", values: [region] }] },
              },
            },
          }),
          bindingOf("ServiceImport"),
        ),
    );
  expect([placedIn("asia"), placedIn("europe")]).toEqual([[], ["crd-missing@c"]]);
});

test("another API group's Service of the same name is not taken for ours", () => {
  const knative = { apiVersion: "serving.knative.dev/v1", kind: "Service", metadata: ID, spec: {} };
  const [bound, work] = [binding("Service", ID, ["b"]), boundWork("b", knative)];
  bound.spec.resource.apiVersion = knative.apiVersion;
  expect(stepsOf(planOf(scene({ gate: false }).add(HUB, bound, work).optIn()))).toContain("create Service in b");
});

test("a headless mismatch is an error where a port needs mapping, and a note in a cluster that only provides", () => {
  const severityIn = (cluster, clusterIP, spec) =>
    first(scene({ spec }).edit(cluster, "Service", set("spec", { clusterIP }))).severity;
  expect([
    severityIn("b", "None"),
    severityIn("b", "10.96.0.9", { clusterIP: "None" }),
    severityIn("a", "None"),
  ]).toEqual(["error", "warning", "info"]);
});

describe("frozen collection", () => {
  const two = () => scene({ pods: { a: 2, c: 2 } });
  const writtenAt = (base, cluster, seconds) =>
    base.edit(cluster, "EndpointSlice", set("metadata", { managedFields: [{ time: ago(seconds) }] }));
  const suspects = ({ fix }) =>
    ["down or stuck", "feature gate", "webhook", "token", "role", "agent of"].filter((word) => fix.includes(word));

  test("in one provider lists all that fits, and only its own parts once another has moved on", () => {
    const one = () => writtenAt(two().setPods("a", 3), "a", 100);
    expect(first(one()).summary).toContain("Only a has frozen: the record of c is current.");
    expect(suspects(first(one()))).toEqual(["down or stuck", "feature gate", "webhook", "token", "role"]);
    expect(suspects(first(writtenAt(one(), "c", 50)))).toEqual(["token", "role"]);
  });

  test("in all providers lists what they share, without a controller that renews its Lease", () => {
    const all = two().setPods("a", 3).setPods("c", 3).lease("karmada-controller-manager", 1);
    expect([first(all).summary, suspects(first(all))]).toEqual([
      expect.stringContaining("frozen for all 2 providers"),
      ["feature gate", "webhook"],
    ]);
  });

  test("speaks of the agent in Pull mode, and of no gate for an import", () => {
    expect(
      first(
        scene()
          .edit(HUB, "Cluster", set("spec", { syncMode: "Pull" }))
          .setPods("a", 3),
      ).fix,
    ).toContain("karmada-agent of a runs without --feature-gates");
    expect(suspects(first(imported().setPods("a", 3)))).toEqual(["down or stuck", "webhook", "token", "role"]);
  });
});

describe("a Node's podCIDR", () => {
  const sharing = (options) => scene(options).edit("b", "Node", set("spec", { podCIDR: "10.10.0.0/16" }));

  test.each([
    ["its Pods are outside it", () => sharing({ gate: false }), []],
    ["none of its Pods was seen", () => sharing({ gate: false }).dnsAt("b", undefined), []],
    ["its Pods are in it", () => sharing({ gate: false }).dnsAt("b", "10.10.9.9"), ["overlap@b"]],
  ])("where %s", (_, build, holds) => {
    expect(holdsOf(planOf(build().optIn()))).toEqual(holds);
    expect(causes(build()).includes("address-overlap@b")).toBe(holds.length > 0);
  });

  test("that the plugin ignores makes no NetworkPolicy look closed", () => {
    const ingress = [{ from: [{ ipBlock: { cidr: "10.12.0.0/16" } }] }];
    expect(
      causes(sharing().add("a", { kind: "NetworkPolicy", metadata: ID, spec: { podSelector: {}, ingress } })),
    ).toEqual([]);
  });
});

describe("Sync is offered", () => {
  const both = set("spec", { types: ["CrossCluster", "LoadBalancer"] });
  const hiddenProvider = () =>
    uncarried(scene())
      .noRoute("a")
      .edit(
        HUB,
        "ResourceBinding",
        set("status", { aggregatedStatus: [{ clusterName: "a", status: { readyReplicas: 2 } }] }),
        bindingOf("Deployment"),
      );

  test.each([
    ["for missing endpoints", () => scene().setPods("a", 3), true],
    ["with the gate off", () => scene({ gate: false }), true],
    ["not for dead endpoints alone", () => scene().setPods("a", 1), false],
    ["not for a provider that cannot be synced", hiddenProvider, false],
    ["not as the gateway for a service of both types", () => scene().edit(HUB, "MultiClusterService", both), false],
  ])("%s", (_, build, offered) => {
    const { syncCanCure, fix } = first(build());
    expect([syncCanCure, /Fairlead/.test(fix)]).toEqual([offered, offered]);
  });
});
