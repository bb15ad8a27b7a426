import { partition } from "es-toolkit";
import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { GATHERED, gatheredWith, itemsOf, outcomeWith, SHOP_ONLY, toYaml, yamlList } from "@/tests/support/dumps";
import { openSnapshot } from "./open";

const hub = itemsOf(GATHERED["karmada.yaml"]);
const consumer = itemsOf(GATHERED["member2.yaml"]);
const ofKind = (...kinds) => consumer.filter(({ kind }) => kinds.includes(kind));
const ofCart = (kind) => ofKind(kind).filter(({ metadata }) => metadata.name.includes("cart"));
const moved = (object, namespace, name = object.metadata.name) => ({ ...object, metadata: { name, namespace } });
const apiserver = (kind) => moved(ofKind(kind)[0], "default", "kubernetes");
const withoutCopy = consumer.filter(({ metadata }) => !metadata.name.startsWith("member1-cart"));

async function knownIn(text, topic) {
  const fleet = await openSnapshot(gatheredWith({ "member2.yaml": text }));
  return ["Service", "EndpointSlice", "Pod", "Namespace"].filter((kind) => fleet.read("member2", kind, topic).items);
}

test("a full list of Namespaces says nothing of what is in them", async () => {
  expect(await outcomeWith({})).toEqual(SHOP_ONLY);
});

test.each([
  ["-n shop", yamlList(consumer), ["Namespace"]],
  [
    "-A",
    yamlList([...consumer, apiserver("Service"), apiserver("EndpointSlice")]),
    ["Service", "EndpointSlice", "Pod", "Namespace"],
  ],
  [
    "Services with -A, and slices with -n shop",
    yamlList([...ofKind("Service"), apiserver("Service")]) + yamlList(ofKind("EndpointSlice", "Pod")),
    ["Service"],
  ],
  [
    "-n shop, then -n default",
    yamlList(ofKind("Service", "EndpointSlice")) + yamlList([apiserver("Service"), apiserver("EndpointSlice")]),
    [],
  ],
  [
    "two namespaces merged into one list",
    yamlList(ofKind("Service", "EndpointSlice").flatMap((object) => [object, moved(object, "kube-system")])),
    [],
  ],
  [
    "Namespaces by name",
    yamlList(ofKind("Namespace").filter(({ metadata }) => ["shop", "kube-system"].includes(metadata.name))),
    [],
  ],
  ["an empty typed list", toYaml({ apiVersion: "discovery.k8s.io/v1", items: [], kind: "EndpointSliceList" }), []],
  [
    "all Namespaces, without that one",
    yamlList(consumer.filter(({ metadata }) => metadata.name !== "other")),
    ["Service", "EndpointSlice", "Pod", "Namespace"],
  ],
])("what is known of another namespace after %s", async (_name, text, kinds) => {
  expect(await knownIn(text, "other/web")).toEqual(kinds);
});

test.each([
  ["objects by name", [...ofCart("Service"), ...ofCart("EndpointSlice")].map(toYaml).join("")],
  ["slices by label", yamlList(ofKind("Service")) + yamlList(ofCart("EndpointSlice"))],
])("%s say nothing of the namespace's other services", async (_name, text) => {
  expect(await outcomeWith({ "member2.yaml": text })).toEqual({ ...SHOP_ONLY, mesh: "unknown" });
});

test("a control plane that was dumped with -n does not make leftovers of other namespaces' Works", async () => {
  const [works, rest] = partition(hub, ({ kind }) => kind === "Work");
  const inShop = rest.filter(({ metadata }) => (metadata.namespace ?? "shop") === "shop");
  expect(await outcomeWith({ "karmada.yaml": yamlList(inShop) + yamlList(works) })).toEqual(SHOP_ONLY);
});

test("one member's Works are not all of a service's", async () => {
  const some = hub.filter(({ kind, metadata }) => kind !== "Work" || metadata.namespace === "karmada-es-member1");
  const [works, rest] = partition(some, ({ kind }) => kind === "Work");
  const fleet = await openSnapshot(gatheredWith({ "karmada.yaml": yamlList(rest) + yamlList(works) }));
  expect(String(fleet.read(HUB, "Work", "shop/cart").unknown.message)).toBe(
    "The snapshot holds only some of the Work objects of this cluster.",
  );
});

test.each([
  ["one page", toYaml({ apiVersion: "v1", items: withoutCopy, kind: "List", metadata: { continue: "x" } })],
  ["an error follows", `${yamlList(withoutCopy)}error: unexpected EOF\n`],
])("a list that may be partial is not used: %s", async (reason, text) => {
  expect(await outcomeWith({ "member2.yaml": text })).toMatchObject({
    cart: "unknown",
    warnings: expect.arrayContaining([expect.stringContaining(reason)]),
  });
});

test("a slice that a later list lacks is gone", async () => {
  expect(await outcomeWith({ "member2.yaml": yamlList(consumer) + yamlList(withoutCopy) })).toMatchObject({
    cart: "broken",
    warnings: [expect.stringContaining("replaces an earlier one, which also had the EndpointSlice shop/member1-cart")],
  });
});

test("two files that disagree are refused", async () => {
  await expect(outcomeWith({ "member2/later.yaml": yamlList(withoutCopy) })).rejects.toThrow(
    "only one of them has the EndpointSlice shop/member1-cart",
  );
});
