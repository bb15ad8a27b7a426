import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  GATHERED,
  gatheredWith,
  itemsOf,
  outcomeAt,
  outcomeWith,
  SHOP_ONLY,
  textsIn,
  yamlList,
} from "@/tests/support/dumps";
import { folderWith } from "@/tests/support/folder";
import { openSnapshot } from "./open";

const printed = await textsIn("karmadactl.tar.gz");
const NO_MEMBERS = { "member1.yaml": undefined, "member2.yaml": undefined };
const members = { member1: itemsOf(GATHERED["member1.yaml"]), member2: itemsOf(GATHERED["member2.yaml"]) };
const withOnly = (...names) => ({ ...NO_MEMBERS, ...Object.fromEntries(names.map((name) => [name, printed[name]])) });

async function podsAndSlices(changes) {
  const { store } = await openSnapshot(gatheredWith(changes));
  return Object.keys(members).map((member) =>
    ["Pod", "EndpointSlice"].flatMap((kind) => store.all(member, kind).map(({ metadata }) => metadata.uid)).sort(),
  );
}

test.each([
  ["members.yaml"],
  ["members.json"],
  ["with-control-plane.yaml"],
  ["pods.yaml", "services.yaml", "slices.yaml"],
])("karmadactl's %s gives each member what kubectl does", async (...names) => {
  expect(await podsAndSlices(withOnly(...names))).toEqual(await podsAndSlices({}));
});

test("karmadactl with -A shows every namespace", async () => {
  expect(await outcomeWith(withOnly("all-namespaces.yaml"))).toEqual({ ...SHOP_ONLY, web: "healthy" });
});

test("one compressed file may hold the control plane and the members", async () => {
  const folder = folderWith({ "all.yaml.gz": gzipSync(GATHERED["karmada.yaml"] + printed["with-control-plane.yaml"]) });
  expect(await outcomeAt(`${folder}/all.yaml.gz`)).toEqual(SHOP_ONLY);
});

test("a list from karmada-search is split by each object's cluster", async () => {
  const merged = Object.entries(members).flatMap(([member, items]) =>
    items.map((item) => ({
      ...item,
      metadata: { ...item.metadata, annotations: { "resource.karmada.io/cached-from-cluster": member } },
    })),
  );
  expect(await outcomeWith({ ...NO_MEMBERS, "search.yaml": yamlList(merged) })).toEqual(SHOP_ONLY);
});

test("a member's own slices are placed by the Work of their Service", async () => {
  const own = members.member1.filter(({ kind, metadata }) => kind === "EndpointSlice" && metadata.ownerReferences);
  const { store } = await openSnapshot(gatheredWith({ ...NO_MEMBERS, "slices.yaml": yamlList(own) }));
  expect([store.all("member1", "EndpointSlice").length, store.all("member2", "EndpointSlice").length]).toEqual([2, 0]);
});

test.each([
  ["lists with no marks", withOnly("pods.yaml")],
  ["one list of two members", { ...NO_MEMBERS, "both.yaml": yamlList(Object.values(members).flat()) }],
])("no cluster is guessed for %s", async (_name, changes) => {
  expect(await outcomeWith(changes)).toMatchObject({
    cart: "unknown",
    warnings: [expect.stringContaining("Save each cluster's objects in a file named after it")],
  });
});

test("a file that was taken with the wrong context does not pass for its cluster", async () => {
  expect(await outcomeWith({ "member2.yaml": GATHERED["member1.yaml"] })).toMatchObject({
    cart: "unknown",
    warnings: ["Passed over member2.yaml, line 1: these objects are from member1, which has a file of its own."],
  });
});

test.each(["member2-yesterday.yaml", "member2.yaml.bak"])("%s does not bring back a slice", async (name) => {
  const now = members.member2.filter(({ metadata }) => !metadata.name.startsWith("member1-cart"));
  expect(await outcomeWith({ "member2.yaml": yamlList(now), [name]: GATHERED["member2.yaml"] })).toMatchObject({
    cart: "broken",
    warnings: [expect.stringContaining(`Passed over ${name}`)],
  });
});
