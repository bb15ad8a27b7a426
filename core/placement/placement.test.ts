import { expect, test } from "vitest";
import { policy, selecting } from "@/tests/support/scene-edits";
import { parseObject } from "../objects/kinds";
import { placement } from "../objects/policies";
import { affinityInForce, excludingTaint, matchesAffinity } from "./clusters";
import { choosePolicy } from "./policies";

const CLUSTER = parseObject("Cluster", {
  metadata: { name: "a", labels: { tier: "gold" } },
  spec: { region: "asia", zones: ["z1", "z2"], taints: [{ key: "gpu", value: "yes", effect: "NoSchedule" }] },
});
const field = (key, operator, ...values) => ({ fieldSelector: { matchExpressions: [{ key, operator, values }] } });

test.each([
  [{}, true],
  [{ clusterNames: ["b"] }, false],
  [{ clusterNames: ["a"], exclude: ["a"] }, false],
  [{ labelSelector: { matchLabels: { tier: "gold" } } }, true],
  [{ labelSelector: { matchLabels: { tier: "gold" } }, clusterNames: ["b"] }, false],
  [field("region", "In", "asia"), true],
  [field("region", "In", "europe"), false],
  [field("provider", "NotIn", "aws"), true],
  [field("provider", "In", "aws"), false],
  [field("zone", "In", "z2"), true],
  [field("zone", "NotIn", "z2"), false],
])("the affinity %j matches: %s", (clusterAffinity, matches) => {
  expect(matchesAffinity(CLUSTER, placement.parse({ clusterAffinity }).clusterAffinity)).toBe(matches);
});

test.each([
  [{ key: "gpu", value: "yes" }, undefined],
  [{ key: "gpu", operator: "Exists", effect: "NoSchedule" }, undefined],
  [{ operator: "Exists" }, undefined],
  [{ key: "gpu", value: "no" }, "gpu"],
  [{ key: "gpu", operator: "Exists", effect: "NoExecute" }, "gpu"],
])("with the toleration %j, the taint that excludes is %s", (toleration, key) => {
  expect(excludingTaint(CLUSTER, placement.parse({ clusterTolerations: [toleration] }))?.key).toBe(key);
});

test("of several affinities, the one that the scheduler chose is in force, and the first while none fits", () => {
  const inForce = (clusters) =>
    affinityInForce(
      parseObject("ResourceBinding", {
        metadata: { name: "x" },
        spec: {
          resource: { kind: "Service", name: "x" },
          clusters,
          placement: { clusterAffinities: [{ affinityName: "primary" }, { affinityName: "backup" }] },
        },
        status: { schedulerObservingAffinityName: "backup" },
      }),
    ).affinityName;
  expect([inForce([{ name: "a" }]), inForce([])]).toEqual(["backup", "primary"]);
});

const local = (name, selector, priority) =>
  policy("PropagationPolicy", name, { priority, resourceSelectors: [selecting("Service", selector)] });
const BY_LABEL = { labelSelector: { matchLabels: { app: "cart" } } };
const ID_LABEL = { "propagationpolicy.karmada.io/permanent-id": "1" };

test.each([
  ["the higher priority", [local("loser", { name: "cart" }), local("winner", {}, 1)]],
  ["a name over labels", [local("loser", BY_LABEL), local("winner", { name: "cart" })]],
  ["labels over a kind", [local("loser", {}), local("winner", BY_LABEL)]],
  ["the earlier name", [local("zebra", {}), local("winner", {})]],
  [
    "the namespace's own",
    [policy("ClusterPropagationPolicy", "loser", local("", { name: "cart" }, 9).spec), local("winner", {})],
  ],
  [
    "the right API group",
    [local("loser", { name: "cart", apiVersion: "serving.knative.dev/v1" }), local("winner", {})],
  ],
  [
    "the one that has claimed it",
    [local("loser", { name: "cart" }, 9), { ...local("", {}), metadata: { name: "winner", labels: ID_LABEL } }],
  ],
])("a policy is chosen by %s", (_, policies) => {
  const subject = {
    kind: "Service",
    metadata: { namespace: "shop", name: "cart", labels: { app: "cart", ...ID_LABEL } },
  };
  expect(
    choosePolicy(
      policies.map((each) => parseObject(each.kind, each)),
      subject,
    ).metadata.name,
  ).toBe("winner");
});
