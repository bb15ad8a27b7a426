// What the engine leaves to Karmada, and how it hands over to each version.

import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { boundWork } from "@/lab/shapes/karmada";
import { service } from "@/lab/shapes/kubernetes";
import { ID, scene } from "@/tests/support/scene";
import { bindingOf, named, overriding, policy, selecting, set } from "@/tests/support/scene-edits";
import { holdsOf, planOf, stepsOf, synced } from "@/tests/support/scene-sync";
import { previewOf } from "./preview";

const gateOff = (options) => scene({ gate: false, ...options }).optIn();
const createsService = (base) => stepsOf(planOf(base)).includes("create Service in b");

test.each([
  ["for another cluster", overriding("/spec/type", { clusterNames: ["c"] }, []), true],
  ["that excludes the cluster", overriding("/spec/type", { exclude: ["b"] }), true],
  [
    "for another group's Services",
    overriding("/spec/type", undefined, [selecting("Service", { apiVersion: "serving.knative.dev/v1" })]),
    true,
  ],
  [
    "in the first form, for another cluster",
    policy("ClusterOverridePolicy", "images", { targetCluster: { clusterNames: ["c"] } }),
    true,
  ],
  ["for this cluster", overriding("/spec/type", { clusterNames: ["b"] }), false],
  ["for every cluster", overriding("/spec/type", undefined, []), false],
])("an override %s stops the Service only if it applies there", (_, override, creates) => {
  expect(createsService(gateOff().add(HUB, override))).toBe(creates);
});

test("a taint that the Service's binding tolerates does not stop it", () => {
  const tainted = () =>
    gateOff().edit(HUB, "Cluster", set("spec", { taints: [{ key: "gpu", effect: "NoSchedule" }] }), named("b"));
  const placement = { clusterTolerations: [{ key: "gpu", operator: "Exists" }] };
  expect(
    [tainted(), tainted().edit(HUB, "ResourceBinding", set("spec", { placement }), bindingOf("Service"))].map(
      createsService,
    ),
  ).toEqual([false, true]);
});

test.each([
  ["v1.8 and v1.9 get the labels", { "work.karmada.io/name": "cart-1", "work.karmada.io/namespace": "karmada-es-b" }],
  ["later versions get none", {}],
])("at the hand-over, %s that their Work has", (_, labels) => {
  const base = synced(gateOff()).add(HUB, boundWork("b", { ...service(ID), metadata: { ...ID, labels } }));
  expect(planOf(base).changes[0].write.body.metadata.labels).toEqual({
    ...labels,
    "karmada.io/managed": "true",
    "app.kubernetes.io/managed-by": null,
  });
});

test("the manifest in a Work of ours has the labels by which v1.8 tells it from a member's own object", () => {
  const [{ body }] = planOf(gateOff().noRoute("b")).changes.map(({ write }) => write);
  expect(body.spec.workload.manifests[0].metadata.labels).toMatchObject({ "work.karmada.io/name": body.metadata.name });
});

test("a copy of a headless Service's slice, imported under a cluster IP, has no label that kube-proxy skips", () => {
  const base = scene({ mechanism: "import", gate: false, spec: { clusterIP: "None" } });
  base.edit("a", "EndpointSlice", ({ metadata }) =>
    Object.assign(metadata.labels, { "service.kubernetes.io/headless": "" }),
  );
  expect(synced(base).report().consumers[0].live).toBe(2);

  // The first release copied the label.
  base.edit("b", "EndpointSlice", ({ metadata }) =>
    Object.assign(metadata.labels, { "service.kubernetes.io/headless": "" }),
  );
  expect([base.report().consumers[0].live, stepsOf(planOf(base))]).toEqual([0, ["update EndpointSlice in b"]]);
});

test("nothing is written for an import whose derived name is too long", () => {
  const plan = planOf(scene({ mechanism: "import", gate: false, id: { ...ID, name: "n".repeat(56) } }).optIn());
  expect([plan.changes, holdsOf(plan)]).toEqual([[], ["not-allowed"]]);
});

test("a preview is futile where no provider's endpoints can be copied, and not where some can", () => {
  const futile = (pods) => previewOf(planOf(gateOff({ pods }).noRoute("a")), "sync", []).futile;
  expect([futile({ a: 1 }), futile({ a: 1, c: 1 })]).toEqual([true, false]);
});
