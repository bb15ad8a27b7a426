import { expect, test } from "vitest";
import { offerChanges } from "@/core/change/propose";
import { HUB } from "@/core/fleet/reader";
import { inLanguage } from "@/core/language/text";
import { report } from "@/core/report/report";
import { multiClusterService, targets } from "@/lab/shapes/karmada";
import { service } from "@/lab/shapes/kubernetes";
import { causesOf, ID, scene } from "@/tests/support/scene";
import { set } from "@/tests/support/scene-edits";

function repairOf(base, code) {
  const diagnosis = base.diagnose();
  return inLanguage(offerChanges(diagnosis, report(diagnosis))).findings.find((each) => each.code === code).repair;
}

const beside = (name, services) =>
  scene({ id: { ...ID, name } })
    .remove(HUB, "Service")
    .add(HUB, ...Object.entries(services).map(([own, app]) => service({ ...ID, name: own }, { selector: { app } })));

test.each([
  ["my-nginx-cross-svc", { "my-nginx-svc": "x" }, "my-nginx-svc"],
  ["cart", { "shop-cart-svc": "x" }, "shop-cart-svc"],
  ["chekout", { checkout: "x", ui: "y" }, "checkout"],
  ["postgres", { db: "postgres", ui: "ui" }, "db"],
  ["db", { ui: "ui" }, undefined],
  ["api-v2", { "api-v1": "x" }, undefined],
  ["cart", { "cart-read": "x", "cart-write": "y" }, undefined],
])("%s beside %j is renamed to %s", (name, services, meant) => {
  expect(repairOf(beside(name, services), "service-not-found")).toBe(meant && `Rename it to ${meant}`);
});

test("a Service that is shared already is not what was meant", () => {
  const base = beside("cart", { "cart-read": "x", "cart-write": "y" }).add(
    HUB,
    multiClusterService({ ...ID, name: "cart-read" }, {}, true),
  );
  expect(repairOf(base, "service-not-found")).toBe("Rename it to cart-write");
});

test("a load balancer without a Service is not sent to the gateway", () => {
  const base = beside("web-cross-svc", { "web-svc": "x" }).edit(
    HUB,
    "MultiClusterService",
    set("spec", { types: ["LoadBalancer"] }),
  );
  expect(causesOf(base.remove("b", "EndpointSlice").diagnose())).toEqual(["service-not-found"]);
});

test.each([
  ["consumerClusters", "Member-2", "member2"],
  ["consumerClusters", "membr2", "member2"],
  ["consumerClusters", "member4", undefined],
  ["consumerClusters", "us-west", undefined],
  ["providerClusters", "member-1", "member1"],
  ["providerClusters", "member-2", undefined],
  ["providerClusters", "member4", undefined],
])("in %s, %s is corrected to %s", (field, written, meant) => {
  const base = scene({ clusters: ["member1", "member2", "us-east"], pods: { member1: 1 }, consumers: ["member2"] });
  base.edit(HUB, "MultiClusterService", set("spec", { [field]: targets([written]) }));
  expect(repairOf(base, "cluster-not-found")).toBe(meant && `Change it to ${meant}`);
});
