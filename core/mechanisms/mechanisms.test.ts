import { expect, test } from "vitest";
import { ID, NOW, scene } from "@/tests/support/scene";
import { factsOf } from "../fleet/facts";
import { HUB } from "../fleet/reader";
import { wrapReader } from "../fleet/wrap-reader";
import { servicesNamed } from "./discover";
import { declare } from "./index";

const declared = (base, kind = base.serviceId().kind) => declare(factsOf(base.fleet(), { ...ID, kind }, NOW));
const withTypes = (types) => scene().edit(HUB, "MultiClusterService", ({ spec }) => Object.assign(spec, { types }));

test.each([
  [["CrossCluster"], "cross-cluster", ["a"], ["b"]],
  [["LoadBalancer", "CrossCluster"], "cross-cluster", ["a"], ["b"]],
  [["LoadBalancer"], "load-balancer", ["a"], []],
  [[], "untyped", [], []],
])("a MultiClusterService of types %j is %s", (types, mechanism, providers, consumers) => {
  expect(declared(withTypes(types))).toMatchObject({ mechanism, providers, consumers, inEffect: types.length > 0 });
});

test("a deleted import is still known as an import, so that its leftovers are found by their names", () => {
  const base = scene({ mechanism: "import" }).remove(HUB, "ServiceImport").remove(HUB, "ServiceExport");
  expect(declared(base)).toMatchObject({
    mechanism: "karmada-import",
    inEffect: false,
    consumerServiceName: "derived-cart",
  });
});

test("a kind that no mechanism declares is an error, and not an import", () => {
  expect(() => declared(scene({ mechanism: "import" }), "Gateway")).toThrow(
    "No mechanism declares the Gateway shop/cart.",
  );
});

test.each([
  ["no import", { items: [] }, ["ServiceImport"]],
  ["an import of another name that points at it", { items: [{ metadata: { ...ID, name: "basket" } }] }, []],
  ["imports that may not be listed", { unknown: { why: "forbidden" } }, []],
])("a member's export, on a hub without Karmada that has %s", (_, imports, kinds) => {
  const fleet = wrapReader(scene().fleet(), {
    read: (_, kind) => (kind === "ServiceImport" ? imports : { unknown: { why: "not-served" } }),
    holders: (kind) => (kind === "ServiceExport" ? ["a"] : []),
  });
  expect(servicesNamed(fleet, ID).map(({ kind }) => kind)).toEqual(kinds);
});
