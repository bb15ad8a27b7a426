import { expect, test } from "vitest";
import { withoutMembers } from "@/server/access/visibility";
import { ago, NOW, scene } from "@/tests/support/scene";
import { diagnose } from "../diagnosis/diagnose";
import { HUB } from "../fleet/reader";
import { inLanguage } from "../language/text";
import { listServices } from "./list";

const named = (name, options) => scene({ id: { namespace: "shop", name }, ...options });

function totalsOf(scenes, filters = {}) {
  const diagnoses = scenes.map((each) => each.diagnose?.() ?? each);
  return Object.fromEntries(inLanguage(listServices(diagnoses, filters).totals).map((each) => [each.cluster, each]));
}

test("totals cover every page, and only the services that pass the filters", () => {
  const fleet = [named("one"), named("two", { pods: { a: 3 } }), named("dead").setPods("a", 1, { first: 9 })];
  const { a, b } = totalsOf(fleet, { limit: 1 });
  expect(b).toMatchObject({ live: 5, expected: 6, dead: 2, missing: 1, state: "failed", outage: undefined });
  expect([b.tally, b.notes]).toEqual(["5 of 6 live, 2 dead", ["3 services, 1 failing"]]);
  expect(a).toMatchObject({ ready: 6, tally: "Consumes none", notes: ["Provides 6 ready endpoints"] });
  expect(totalsOf(fleet, { health: "healthy" }).b).toMatchObject({ tally: "5 of 5 live", state: "passed" });
  expect(totalsOf(fleet, { q: "two" }).b.tally).toBe("3 of 3 live");
});

test("what is unknown is never added as 0", () => {
  expect(totalsOf([named("one").hide("b")]).b).toMatchObject({
    live: null,
    dead: null,
    tally: "Not known",
    state: "unknown",
    outage: { label: "Cannot be read" },
  });
  expect(totalsOf([named("one").hide("b"), named("two")]).b).toMatchObject({
    live: null,
    tally: "at least 2 live",
    outage: { label: "Read only in part" },
  });
  const { a, b } = totalsOf([named("one").hide("a").hide(HUB, ["Work"]), named("two")]);
  expect(a).toMatchObject({ ready: null, notes: ["Provides an unknown number of endpoints"] });
  expect(b).toMatchObject({ expected: null, tally: "2 live, 2 unverified" });
});

test("an alias has nothing to count, and leaves the sums known", () => {
  const alias = named("alias", { spec: { type: "ExternalName", externalName: "example.org" } });
  expect(totalsOf([alias]).b.tally).toBe("No count");
  expect(totalsOf([alias, named("one")]).b).toMatchObject({ consumes: 2, live: 2, tally: "2 of 2 live" });
});

test("a member that is not ready is marked, with since when", () => {
  const down = scene().edit(
    HUB,
    "Cluster",
    ({ status }) =>
      status.conditions.splice(0, Infinity, { type: "Ready", status: "False", lastTransitionTime: ago(90) }),
    ({ metadata }) => metadata.name === "a",
  );
  expect(totalsOf([down]).a.outage).toEqual({ state: "failed", label: "Not ready", notReadySince: ago(90) });
  expect(totalsOf([down.hide("a")]).a.outage).toMatchObject({ state: "failed", label: "Not ready, cannot be read" });
});

test("a member that is hidden from the user names the right, and is no fault", () => {
  const base = scene();
  const seen = diagnose(withoutMembers(base.fleet(), ["b"]), base.serviceId(), NOW);
  const reason = "You lack the right to get clusters/proxy b.";
  expect(totalsOf([seen]).b.outage).toEqual({ state: "unknown", label: "No access", reason });
  expect(String(listServices([seen], { q: "10.9.9.9" }).noMatch.unsearched)).toContain(reason);
});
