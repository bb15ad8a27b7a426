import { expect, test } from "vitest";
import { ago, ID, NOW, scene } from "@/tests/support/scene";
import { burstsOf, leadUpTo, titleOf } from "./changes";
import { editsBetween, servicesOf } from "./edits";
import { sightingOf } from "./versions";

const LIVE = { now: NOW, late: false };
const PROVIDERS = { "f:spec": { ".": {}, "f:providerClusters": {} } };

const write = (manager, secondsAgo, fieldsV1 = PROVIDERS, subresource) => ({
  manager,
  time: ago(secondsAgo),
  fieldsV1,
  subresource,
});
const sighting = (spec, metadata, kind = "MultiClusterService") =>
  sightingOf(kind, { metadata: { ...ID, uid: "u", creationTimestamp: ago(600), ...metadata }, spec });
const providers = (...names) => ({ providerClusters: names.map((name) => ({ name })) });
const before = sighting({ ...providers("a", "b"), types: ["CrossCluster"] }, { managedFields: [write("helm", 600)] });
const editsTo = (after, noticing = LIVE) => editsBetween(before.version, after, noticing);
const after = (spec, ...managedFields) => sighting({ types: ["CrossCluster"], ...spec }, { managedFields });

test("an edit is by the manager who holds what changed, and not by one who wrote after it", () => {
  const finalizer = write("karmada-controller-manager", 0, { "f:metadata": { "f:finalizers": {} } });
  const edits = editsTo(
    after(providers("a"), write("kubectl-edit", 1), finalizer, write("status-writer", 0, PROVIDERS, "status")),
  );
  expect(edits).toMatchObject([{ verb: "update", manager: "kubectl-edit", at: NOW - 1 }]);
});

test("nobody is blamed for the removal of a field, which leaves no trace", () => {
  expect(editsTo(after({}, write("helm", 600)))).toMatchObject([{ verb: "update", manager: undefined, at: NOW }]);
  expect(editsTo(after({}, write("helm", 600)), { now: NOW, late: true })).toMatchObject([{ at: NOW, atLatest: true }]);
});

const labelled = (labels, ...managedFields) => sighting({}, { labels, managedFields });
const ofLabels = (held) => ({ "f:metadata": { "f:labels": held } });
const authorBetween = (first, second) => editsBetween(first.version, second, LIVE).map(({ manager }) => manager);

test("whoever created a map is not blamed for what another changes in it", () => {
  const first = labelled({ step: "1" }, write("creator", 1, ofLabels({ ".": {}, "f:step": {} })));
  const second = labelled(
    { step: "2" },
    write("creator", 0, ofLabels({})),
    write("editor", 1, ofLabels({ "f:step": {} })),
  );
  expect(authorBetween(first, second)).toEqual(["editor"]);
});

test("whoever holds a map whole is the author of a change in it", () => {
  const selecting = (app, ...managedFields) => sighting({ selector: { app } }, { managedFields }, "Service");
  const held = write("editor", 0, { "f:spec": { "f:selector": {} } });
  expect(authorBetween(selecting("cart"), selecting("mail", write("helm", 0), held))).toEqual(["editor"]);
});

test("of two who wrote items of a list in the same second, neither is named", () => {
  const holding = (manager, port) => write(manager, 0, { "f:spec": { "f:ports": { [`k:{"port":${port}}`]: {} } } });
  const serving = (ports, ...managedFields) =>
    sighting({ ports: ports.map((port) => ({ port })) }, { managedFields }, "Service");
  const first = serving([80], holding("helm", 80));
  expect(authorBetween(first, serving([80, 443], holding("helm", 80), holding("editor", 443)))).toEqual([undefined]);
});

test("an edit that a broken watch missed is dated by the object", () => {
  expect(editsTo(after(providers("a"), write("argocd", 90)))).toMatchObject([{ manager: "argocd", at: NOW - 89_001 }]);
});

test.each([300, 1010, 2900, 3100])(
  "an edit that is seen %i ms after its timestamp still leads up to its effect",
  (ms) => {
    const [{ at }] = editsTo(after(providers("a"), write("argocd", 0)), { now: NOW + ms, late: false });
    expect(at).toBeGreaterThanOrEqual(NOW);
    expect(at).toBeLessThan(leadUpTo(NOW).to);
  },
);

test("an edit that is found later follows one of the same second that was seen", () => {
  const first = after(providers("a"), write("helm", 0));
  const [seen] = editsTo(first, { now: NOW + 400, late: false });
  const [found] = editsBetween(first.version, after(providers("b"), write("argocd", 0)), {
    now: NOW + 1500,
    unseenSince: NOW + 600,
    late: true,
  });
  expect([seen.at, found.at]).toEqual([NOW + 400, NOW + 600]);
});

test("an object that was replaced in a gap was deleted by the time that its namesake was created", () => {
  const namesake = sighting(providers("a"), { uid: "new", creationTimestamp: ago(60) });
  expect(editsTo(namesake, { now: NOW, late: true })).toMatchObject([
    { verb: "delete", at: NOW - 60_000, atLatest: true },
    { verb: "create", at: NOW - 60_000, atLatest: undefined },
  ]);
});

test("Karmada's notes on an object are no edit", () => {
  const notes = {
    labels: { "multiclusterservice.karmada.io/permanent-id": "1", "resourcetemplate.karmada.io/claimed-by": "x" },
    annotations: { "propagationpolicy.karmada.io/name": "p", "kubectl.kubernetes.io/last-applied-configuration": "{}" },
  };
  expect(editsTo(sighting({ types: ["CrossCluster"], ...providers("a", "b") }, notes))).toEqual([]);
});

test("a deletion counts once, from when it was asked for, and a namesake is another object", () => {
  const terminating = sighting(providers("a"), { deletionTimestamp: ago(30) });
  expect(editsTo(terminating)).toMatchObject([{ verb: "delete", at: NOW - 29_001 }]);
  expect(editsBetween(terminating.version, undefined, LIVE)).toEqual([]);
  expect(editsTo(sighting(providers("a"), { uid: "new" })).map(({ verb }) => verb)).toEqual(["delete", "create"]);
});

test("our annotations tell of drains, restores and syncs", () => {
  const record = JSON.stringify({ version: 1, clusters: [{ name: "b", by: "oncall", at: ago(0) }] });
  const drained = sighting(providers("a"), { annotations: { "fairlead.dev/drained": record } });
  expect(editsTo(drained)).toMatchObject([{ action: "drain", target: "b", user: "oncall" }]);
  expect(editsBetween(drained.version, before, LIVE)).toMatchObject([{ action: "restore", target: "b" }]);
  expect(editsBetween(drained.version, sighting(providers("a")), LIVE)).toMatchObject([{ action: "edit" }]);
  expect(editsTo(sighting({}, { annotations: { "fairlead.dev/sync": "true" } }))).toMatchObject([{ action: "sync" }]);
});

test("an override's values are never kept, and a change of one still shows", () => {
  const [first, second] = ["s3cret", "s4cret"].map((value, index) =>
    sighting(
      { overrideRules: [{ overriders: { plaintext: [{ path: "/spec/x", operator: "add", value }] } }] },
      { generation: index + 1 },
      "OverridePolicy",
    ),
  );
  const edits = editsBetween(first.version, second, LIVE);
  expect([edits.length, /cret/.test(JSON.stringify([edits, second]))]).toEqual([1, false]);
});

test.each([
  ["its Service", "PropagationPolicy", [{ apiVersion: "v1", kind: "Service", name: "cart" }], 1],
  ["its workload", "PropagationPolicy", [{ apiVersion: "apps/v1", kind: "Deployment" }], 1],
  ["another Service", "PropagationPolicy", [{ apiVersion: "v1", kind: "Service", name: "other" }], 0],
  ["everything", "OverridePolicy", [], 1],
])("a policy that selects %s", (_, kind, resourceSelectors, count) => {
  const [edit] = editsBetween(undefined, sighting({ resourceSelectors }, { name: "policy" }, kind), LIVE);
  expect(servicesOf(edit, () => [scene().diagnose()])).toHaveLength(count);
});

test("the writes of one action are one entry, and a second write to an object starts another", () => {
  const changes = ["drain a", "drain b", "drain c", "restore a", "drain a", "edit a", "edit a"].map((each, id) => {
    const [action, name] = each.split(" ");
    const object = { kind: "MultiClusterService", namespace: "shop", name };
    return { id, at: id * 1000, action, object, target: "m1", services: [`shop/${name}/MultiClusterService`] };
  });
  expect(burstsOf(changes).map((burst) => String(titleOf(burst)))).toEqual([
    "A drain of m1 was written to 3 services",
    "A restore of m1 was written to shop/a",
    "A drain of m1 was written to shop/a",
    "MultiClusterService shop/a was changed",
    "MultiClusterService shop/a was changed",
  ]);
});
