// What the history says of a night, from the scene to the file and back.
import { describe, expect, test } from "vitest";
import { API_OPERATIONS } from "@/core/api/operations";
import { HUB } from "@/core/fleet/reader";
import { DAY_MS, lives, loseCopies, mend, Night, oneService, secondOf, texts } from "@/tests/support/night";
import { ago, ID, isCopy, NOW, scene } from "@/tests/support/scene";
import { set } from "@/tests/support/scene-edits";

const VAULT = { namespace: "bank", name: "vault" };

/** shop/cart goes from a to b, and bank/vault from a to c. */
function twoServices(options) {
  const base = scene();
  for (const [cluster, objects] of scene({ id: VAULT, consumers: ["c"] }).objects) base.add(cluster, ...objects);
  return new Night(base, { names: [ID, VAULT], ...options }).wait(60);
}

const service = (selector, manager, at, metadata) => ({
  kind: "Service",
  metadata: {
    ...ID,
    uid: "u",
    creationTimestamp: new Date(NOW - DAY_MS).toISOString(),
    managedFields: [{ manager, time: new Date(at).toISOString(), fieldsV1: { "f:spec": { "f:selector": {} } } }],
    ...metadata,
  },
  spec: { selector: { app: selector } },
});

describe("an outage", () => {
  test("is one entry through all its phases, with its duration and its services", () => {
    const night = twoServices()
      .change((base) => base.hide("a"))
      .wait(40);
    night.change((base) => base.setReady("a", false)).wait(20);
    expect(night.story()).toEqual(["60 a is not ready. Still open after 60 s."]);
    night.change((base) => base.reveal("a")).wait(30);
    night.change((base) => base.setReady("a", true)).wait(10);
    expect(night.story()).toEqual(["60-150 a is not ready. Cleared after 90 s."]);
    const [{ steps, services }] = API_OPERATIONS.fleetHistory.output.parse(night.fleet()).entries;
    expect(steps.map(({ at, text }) => `${secondOf(at)} ${text}`)).toEqual([
      "60 a could no longer be read",
      "100 a turned not ready",
      "120 a could be read again",
      "150 a turned ready",
    ]);
    expect(services.map(({ name, health }) => [name, health])).toEqual([
      ["vault", "broken"],
      ["cart", "broken"],
    ]);
    expect(night.fleet().strip.map(({ at, services, errors }) => [secondOf(at), services, errors])).toEqual([
      [0, 0, 0],
      [60, 2, 0],
      [102, 2, 2],
      [150, 0, 0],
    ]);
    expect(night.fleet({}, {}, "zh-CN").entries[0].title).toMatch(/^a ?未就绪$/);
  });

  test("takes in the problems that turn out to be its symptoms", () => {
    const night = new Night(scene().lease("karmada-controller-manager", -55)).wait(60);
    night.change((base) => base.setPods("a", 2, { first: 5 })).wait(5);
    expect(night.fleet().entries.map(({ problem }) => problem.code)).toEqual(["slices-stale"]);
    night.wait(20);
    expect(night.story()).toEqual(["55 karmada-controller-manager is down. Still open after 30 s."]);
    expect(night.strip()).toEqual([
      [0, 0],
      [60, 1],
    ]);
  });

  test("keeps its symptoms when the control plane goes out of sight", () => {
    const night = new Night(scene().lease("karmada-controller-manager", -55)).wait(60);
    night.change((base) => base.setPods("a", 2, { first: 5 })).wait(25);
    night.change((base) => base.hide(HUB)).wait(10);
    const codes = night.fleet({ type: "problem" }).entries.map(({ problem }) => problem.code);
    expect(codes).toContain("controller-not-running");
    expect(codes).not.toContain("slices-stale");
  });

  test("of the feature gate is named once it can be told from a backlog", () => {
    const base = scene({ gate: false }).lease("karmada-controller-manager", -600);
    base.edit(HUB, "MultiClusterService", set("metadata", { creationTimestamp: ago(60) }));
    const justAccepted = scene({ id: VAULT })
      .edit(HUB, "MultiClusterService", set("metadata", { creationTimestamp: ago(61) }))
      .edit(HUB, "MultiClusterService", (mcs) => {
        mcs.status = { conditions: [{ type: "ServiceApplied", status: "True", lastTransitionTime: ago(3) }] };
      });
    for (const [cluster, objects] of justAccepted.objects) base.add(cluster, ...objects);
    const night = new Night(base, { names: [ID, VAULT] }).wait(5);
    const titles = () => night.fleet({ type: "problem" }).entries.map(({ title }) => title);
    expect(titles()).toEqual(["shop/cart: karmada-controller-manager is behind on new services"]);
    night.wait(30);
    expect(titles()).toEqual(["shop/cart: The MultiClusterService feature gate is off"]);
  });

  test("that is back within a moment did not end", () => {
    const night = oneService()
      .change(loseCopies)
      .wait(10)
      .change(mend)
      .change(loseCopies)
      .wait(10)
      .change(mend)
      .wait(10);
    expect(night.story()).toEqual([expect.stringMatching(/^60-80 shop\/cart: .* Cleared after 20 s\.$/)]);
  });
});

describe("a restart", () => {
  test("leaves an outage one entry, and draws nothing through the gap", () => {
    const night = oneService().change(loseCopies).wait(10).kill().wait(30);
    expect(night.fleet().gaps).toMatchObject([{ why: "stopped", lasts: true }]);
    expect(lives(night.service()).at(-1)).toEqual([70, undefined]);
    night.start().wait(10).change(mend).wait(10);
    expect(night.story()).toEqual([
      expect.stringMatching(/^60-110 shop\/cart: .* Cleared after 50 s\. Fairlead did not see 30 s of that\.$/),
      "70-100 Fairlead was not running. For 30 s. What happened meanwhile may be missing.",
    ]);
    expect(night.strip()).toEqual([
      [0, 0],
      [60, 1],
      [70, null],
      [100, 1],
      [110, 0],
    ]);
    expect(lives(night.service())).toEqual([
      [0, 2],
      [62, 0],
      [70, undefined],
      [100, 0],
      [110, 2],
    ]);
    expect(texts(night.service()).filter((text) => /first seen|again/.test(text))).toEqual([
      "It was healthy when first seen.",
    ]);
  });

  test("does not date a recovery that it did not see", () => {
    const night = oneService().change(loseCopies).wait(10).kill().wait(30).change(mend).start().wait(10);
    expect(night.story()[0]).toMatch(/^60-70 .* It lasted at least 10 s, and ended while Fairlead was not watching\.$/);
    expect(texts(night.service()).at(-1)).toBe("It was healthy when Fairlead saw it again.");
  });

  test("finds an edit that was made meanwhile, at its own time, and names it before the fault", () => {
    const night = oneService()
      .send(service("cart", "helm", NOW - DAY_MS))
      .wait(10)
      .kill()
      .wait(20);
    night
      .send(service("other", "kubectl-edit", night.now))
      .change(loseCopies)
      .wait(3600, 600)
      .start()
      .wait(5);
    const [change] = night.service().changes;
    expect([secondOf(change.at), change.manager, change.diff]).toEqual([
      90,
      "kubectl-edit",
      [" spec:", "   selector:", "-    app: cart", "+    app: other"],
    ]);
    expect(night.service().onsets).toMatchObject([
      { code: "slice-missing", atLeast: true, leadUp: [{ text: "Service shop/cart was changed by kubectl-edit" }] },
    ]);
  });
});

test("a finding names what changed in the ten minutes before it, and nothing after", () => {
  const night = oneService().send(service("cart", "helm", NOW - DAY_MS));
  const edit = (manager) => night.send(service(manager, manager, night.now));
  edit("long-ago").wait(700, 5);
  edit("just-before").wait(5).change(loseCopies).wait(10);
  edit("afterwards").wait(5);
  const [{ at, leadUp }] = night.service().onsets;
  expect([secondOf(at), leadUp.map(({ text }) => text)]).toEqual([
    765,
    ["Service shop/cart was changed by just-before"],
  ]);
  expect(night.fleet({ type: "problem" }).entries[0].problem.leadUp).toEqual(leadUp);
  night.wait(1800, 5);
  expect(night.fleet({ range: 60_000 }).entries.map(({ problem }) => problem.leadUp)).toEqual([leadUp]);
});

test("the filters narrow the entries and the strip", () => {
  const night = twoServices()
    .change(loseCopies)
    .wait(10)
    .change(mend)
    .wait(10)
    .change((base) => base.hide("c"))
    .wait(10);
  const keys = (query) => night.fleet(query).entries.map(({ problem }) => problem.key.split(" ").slice(0, 2).join(" "));
  const [cart, c] = ["slice-missing shop/cart/MultiClusterService", "cluster c"];
  expect(
    [{}, { namespace: "bank" }, { service: "CART" }, { cluster: "b" }, { problem: c }, { type: "change" }].map(keys),
  ).toEqual([[c, cart], [c], [cart], [cart], [c], []]);
  expect([{ range: 5000 }, { to: NOW + 65_000 }, { from: NOW + 72_000, to: NOW + 78_000 }].map(keys)).toEqual([
    [c],
    [cart],
    [],
  ]);
  expect(night.strip({ namespace: "bank" })).toEqual([
    [0, 0],
    [80, 1],
  ]);
});

describe("a user", () => {
  const SHOP = { places: { MultiClusterService: ["shop"], ServiceImport: [] }, listsClusters: false };
  const eventful = () => {
    const night = twoServices()
      .change((base) => base.remove("c", "EndpointSlice", isCopy))
      .wait(10);
    return night.change((base) => base.hide("a").setReady("a", false)).wait(10);
  };

  test("of one namespace learns nothing of another, nor of its clusters", () => {
    const night = eventful();
    expect(JSON.stringify(night.fleet())).toMatch(/bank.*"c"/);
    expect(JSON.stringify(night.fleet({}, SHOP))).not.toMatch(/bank|vault|"c"|\bc (has|lacks)/);
    expect(night.fleet({ type: "problem" }, SHOP).entries).toMatchObject([
      { title: "a is not ready", serviceCount: 1, steps: [] },
    ]);
    expect(night.strip({}, SHOP)).toEqual([
      [0, 0],
      [72, 1],
    ]);
    expect(night.service({}, SHOP, VAULT)).toMatchObject({ isKnown: false, samples: [], moments: [], changes: [] });
  });

  test("learns that a policy has changed, and sees its diff only with the right to list it", () => {
    const policy = (name) => ({
      kind: "ClusterPropagationPolicy",
      metadata: { name: "all", uid: "u" },
      spec: { resourceSelectors: ["cart", name].map((each) => ({ kind: "Service", name: each })) },
    });
    const night = oneService().send(policy("first")).send(policy("secret")).wait(1);
    const shown = (sight) => JSON.stringify([night.fleet({}, sight), night.service({}, sight)]);
    expect(shown({})).toContain("secret");
    expect(shown({ places: { ClusterPropagationPolicy: [] } })).toMatch(
      /^(?!.*secret).*ClusterPropagationPolicy all was changed/,
    );
  });

  test("sees no counts from a member that is hidden from them, even after the service has left it", () => {
    const night = oneService().change(loseCopies).wait(10);
    night
      .change((base) =>
        base.edit(HUB, "MultiClusterService", ({ spec }) => Object.assign(spec, { consumerClusters: [{ name: "c" }] })),
      )
      .wait(5);
    expect(night.service({}, { hidden: ["b"] })).toMatchObject({ hidden: "b", samples: [], moments: [] });
    expect(night.story({}, { hidden: ["b"] })).toEqual([]);
  });
});

test("past the retention, only what still holds is kept", () => {
  const night = twoServices({ retentionMs: 3_600_000 }).change(loseCopies).wait(10).change(mend).wait(10);
  night.change((base) => base.remove("c", "EndpointSlice", isCopy)).wait(7200, 400);
  expect(night.story()).toEqual([expect.stringMatching(/^80 bank\/vault: .* Still open after 2 h 0 min\.$/)]);
  expect(lives(night.service())).toEqual([[3680, 2]]);
  expect([night.service().moments, night.strip()]).toEqual([[], [[3680, 1]]]);
});
