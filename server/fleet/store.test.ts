import { expect, test } from "vitest";
import { parseObject } from "@/core/objects/kinds";
import { Store } from "./store";

const service = (resourceVersion, name = "cart", namespace = "shop") =>
  parseObject("Service", { metadata: { name, namespace, resourceVersion }, spec: {} });
const versions = (store) =>
  store.read("a", "Service", "shop/cart").items.map(({ metadata }) => metadata.resourceVersion);

test("a list makes known only what it covers, and removes nothing outside it", () => {
  const store = new Store();
  store.replace("a", "Service", "shop/", [service("1")]);
  store.replace("a", "Service", "mail/", []);
  expect([versions(store), store.read("a", "Service", "mail/relay"), store.read("a", "Service", "geo/tiles")]).toEqual([
    ["1"],
    { items: [] },
    undefined,
  ]);
});

test("a late watch event does not undo our write", () => {
  const store = new Store();
  store.replace("a", "Service", "/", [service("5")], "5");
  store.recordWrite("a", service("9"));
  store.observe("a", service("7"), false);
  expect(versions(store)).toEqual(["9"]);
});

test("a late answer to our write does not bring back what was deleted since", () => {
  const store = new Store();
  store.replace("a", "Service", "/", [], "5");
  store.observe("a", service("10"), false);
  store.recordWrite("a", service("9"));
  expect(versions(store)).toEqual([]);
});

test("an outage keeps the time at which it began, and a topic that was never read has none", () => {
  const store = new Store();
  const failAt = (time, message) => {
    store.setCoverage("a", "Service", "/", { why: "unreachable", message }, time);
    return store.read("a", "Service", "shop/cart").unknown.since;
  };
  expect([failAt(1, "refused"), failAt(2, "refused")]).toEqual([undefined, undefined]);
  store.replace("a", "Service", "/", []);
  expect([failAt(3, "timed out"), failAt(4, "refused")]).toEqual([3, 3]);
  store.replace("a", "Service", "/", []);
  expect(failAt(5, "refused")).toBe(5);
});

test("a list that was read stays as it was, and the next read has each change", () => {
  const store = new Store();
  const read = () => store.read("a", "Service", "shop/").items;
  const briefly = (items) => items.map(({ metadata }) => `${metadata.name} ${metadata.resourceVersion}`);
  store.replace("a", "Service", "/", [service("1", "cart"), service("2", "mail"), service("3", "web")]);
  const before = read();
  expect(read()).toBe(before);
  store.observe("a", service("4", "mail"), true);
  store.observe("a", service("5", "cart"), false);
  store.observe("a", service("6", "geo"), true);
  expect([briefly(before), briefly(read())]).toEqual([
    ["cart 1", "mail 2", "web 3"],
    ["mail 4", "web 3", "geo 6"],
  ]);
});
