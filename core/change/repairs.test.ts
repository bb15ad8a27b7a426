import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { ago, causesOf, isWork, scene } from "@/tests/support/scene";
import { bindingOf, policy, selecting, set, suspending, uncarried } from "@/tests/support/scene-edits";
import { targetOf } from "../form/operations";
import { repairFor } from "./repairs";

function repair(base, code) {
  const { flow, findings } = base.diagnose();
  return repairFor(
    flow,
    findings.find((each) => each.code === code),
  )?.operations.map((operation) => {
    const { kind, metadata } = targetOf(operation);
    return [
      `${operation.verb} ${kind} in ${metadata.namespace}`,
      ...(operation.verb === "patch" ? [operation.body] : []),
    ];
  });
}

const suspension = { dispatchingOnClusters: { clusterNames: ["b", "c"] } };
const RESUMED = { spec: { suspension: { dispatching: null, dispatchingOnClusters: { clusterNames: ["c"] } } } };
const suspended = () =>
  suspending(scene(), "Service", suspension)
    .remove("b", "Service")
    .add(HUB, policy("PropagationPolicy", "hold", { resourceSelectors: [selecting("Service")], suspension }));

test("a suspension is cleared for that cluster alone: in the policy, or on a binding that was taken over", () => {
  expect(repair(suspended(), "dispatch-suspended")).toEqual([["patch PropagationPolicy in shop", RESUMED]]);
  const labels = { "binding.karmada.io/managed-by": "MultiClusterService" };
  const takenOver = suspended().edit(HUB, "ResourceBinding", set("metadata", { labels }), bindingOf("Service"));
  expect(repair(takenOver, "dispatch-suspended")).toEqual([["patch ResourceBinding in shop", RESUMED]]);
});

test("no binding is patched while a policy that was not read may undo it", () => {
  expect(repair(suspended().hide(HUB, ["PropagationPolicy"]), "dispatch-suspended")).toBeUndefined();
});

const sourceGone = () =>
  scene({ pods: { a: 1, c: 1 } })
    .remove("a", "EndpointSlice")
    .remove("a", "Pod");

test("a collected Work whose source is gone is deleted, but not while the controller that must follow is down", () => {
  expect(repair(sourceGone(), "orphaned-objects")).toEqual([
    ["delete Work in karmada-es-b"],
    ["delete Work in karmada-es-a"],
  ]);
  expect(repair(sourceGone().lease("karmada-controller-manager", 600), "orphaned-objects")).toBeUndefined();
});

test("such Works stay while they hold the only copy of a live endpoint", () => {
  const remade = scene().edit("a", "EndpointSlice", set("metadata", { name: "cart-new" }));
  expect([repair(remade, "orphaned-objects"), remade.report().findings[0].fix]).toEqual([
    undefined,
    expect.stringContaining("Do not delete"),
  ]);
  expect(repair(remade.carry(), "orphaned-objects")).toHaveLength(2);
});

test("a dispatched Work that has outlived the collected one is the cause, and is deleted", () => {
  const base = sourceGone().remove(HUB, "Work", isWork("a"));
  expect(causesOf(base.diagnose()).filter((cause) => !cause.startsWith("workload"))).toEqual(["orphaned-objects@a"]);
  expect(repair(base, "orphaned-objects")).toEqual([["delete Work in karmada-es-b"]]);
});

test("a Work that waits on the gated finalizer is released from that one alone", () => {
  const finalizers = ["karmada.io/mcs-endpointslice-dispatch-controller", "theirs"];
  const base = sourceGone().edit(HUB, "Work", set("metadata", { deletionTimestamp: ago(60), finalizers }), isWork("a"));
  expect(repair(base, "deletion-stuck")).toEqual([
    ["patch Work in karmada-es-a", { metadata: { finalizers: ["theirs"] } }],
  ]);
  expect(repair(base, "orphaned-objects")).toEqual([["delete Work in karmada-es-b"]]);
});

test("a former consumer's copy goes with the Work that would restore it", () => {
  const base = scene({ consumers: ["b", "c"] }).edit(
    HUB,
    "MultiClusterService",
    set("spec", { consumerClusters: [{ name: "b" }] }),
  );
  expect(repair(base, "orphaned-objects")).toEqual([["delete Work in karmada-es-c"], ["delete EndpointSlice in shop"]]);
});

const unplacedExport = () => uncarried(scene({ mechanism: "import" })).unplace("ServiceExport", "cart", "a");

test("no policy is added where one may exist", () => {
  const unbound = () => unplacedExport().remove(HUB, "ResourceBinding", bindingOf("ServiceExport"));
  expect(repair(unbound(), "export-not-propagated")).toEqual([["create PropagationPolicy in shop"]]);
  expect(repair(unbound().hide(HUB, ["ClusterPropagationPolicy"]), "export-not-propagated")).toBeUndefined();
});

test("Karmada v1.8 and v1.9 are not asked to schedule again by a field that they lack", () => {
  const conditions = [{ type: "Scheduled", status: "False", message: "1 cluster(s) did not have the API resource" }];
  const refused = (labels) =>
    unplacedExport()
      .edit(HUB, "ResourceBinding", set("status", { conditions }), bindingOf("ServiceExport"))
      .edit(HUB, "ResourceBinding", set("metadata", { labels }), bindingOf("ServiceExport"));
  const old = refused({ "propagationpolicy.karmada.io/name": "cart-export" });
  expect(repair(refused({}), "export-not-propagated")).toHaveLength(1);
  expect([repair(old, "export-not-propagated"), old.report().findings[0].fix]).toEqual([
    undefined,
    expect.not.stringContaining("rescheduleTriggeredAt"),
  ]);
});
