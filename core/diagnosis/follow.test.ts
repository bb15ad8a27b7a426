import { describe, expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { targets } from "@/lab/shapes/karmada";
import { ago, causesOf, isCopy, NOW, scene } from "@/tests/support/scene";
import { synced } from "@/tests/support/scene-sync";
import { GRACE_MS, Watcher, watch } from "@/tests/support/watcher";
import { follow } from "./follow";

const twoProviders = () => scene({ pods: { a: 2, c: 1 } });
const deleteCopies = (base) => base.remove("b", "EndpointSlice", isCopy);
const at = (seconds) => new Date(NOW + seconds * 1000).toISOString();
const declared = (base, secondsAgo) =>
  base.edit(HUB, "MultiClusterService", ({ metadata }) => {
    metadata.creationTimestamp = ago(secondsAgo);
  });

describe("a new gap", () => {
  test("that is partial waits for the grace period, and is then dated from its start", () => {
    const watcher = watch(scene()).change((base) => base.setPods("a", 3));
    expect(watcher.wait(GRACE_MS - 1).report()).toMatchObject({
      health: "healthy",
      verdict: {
        headline: "b has only 2 of the 3 ready endpoints.",
        reason: "Endpoints have changed, and are still being copied.",
        state: "waiting",
        changedAt: at(1),
      },
    });
    expect(watcher.wait(1).timeline()).toEqual([
      "1 Ready endpoints in a went from 2 to 3.",
      "1 Karmada's record of a is out of date. 1 endpoint is missing.",
      "1 It turned degraded. b has only 2 of the 3 ready endpoints.",
    ]);
  });

  test("that takes the last live endpoint is broken within 2 s, and the timeline has the loss", () => {
    const watcher = watch(scene()).change((base) => base.setPods("a", 2, { first: 3 }));
    expect(watcher.wait(2000).report()).toMatchObject({
      health: "broken",
      consumers: [{ usable: 2, live: 0, dead: 2, missing: 2 }],
      verdict: { headline: "b has no live endpoint. It still sends calls to 2 that are gone." },
    });
    expect(watcher.timeline()).toEqual([
      "1 b lost its last live endpoint.",
      "1 Karmada's record of a is out of date. 2 dead endpoints are still in use. 2 endpoints are missing.",
      "1 It turned broken. b has no live endpoint. It still sends calls to 2 that are gone.",
    ]);
  });

  test("raises nothing under a rolling update, even of one Pod", () => {
    const watcher = watch(scene({ pods: { a: 1 } }));
    for (let first = 2; first < 60; first++)
      watcher
        .change((base) => base.setPods("a", 1, { first }))
        .wait(400)
        .change((base) => base.carry())
        .wait(100);
    expect([watcher.healths(), watcher.timeline()]).toEqual([["healthy"], []]);
  });

  test("has its own age, so that one change after another is no old gap", () => {
    const watcher = watch(scene());
    for (const pods of [3, 4, 5]) watcher.change((base) => base.carry().setPods("a", pods)).wait(15_000);
    expect(watcher.healths()).toEqual(["healthy"]);
  });

  test("is not given a second grace period when its cause comes to light", () => {
    const watcher = watch(scene())
      .change((base) => base.setPods("a", 3))
      .wait(15_000)
      .change((base) => base.lease("karmada-controller-manager", 600))
      .wait(5000);
    expect([watcher.shown.health, causesOf(watcher.shown)]).toEqual(["degraded", ["controller-not-running"]]);
  });

  test.each([
    ["partial", 5, { first: 1 }, "healthy"],
    ["partial", 25, { first: 1 }, "degraded"],
    ["total", 1, { first: 5 }, "unknown"],
    ["total", 5, { first: 5 }, "broken"],
  ])("that is %s and %i s old at a single look is dated by its objects", (_, seconds, pods, health) => {
    const base = scene()
      .setPods("a", 3, pods)
      .edit("a", "EndpointSlice", ({ metadata }) => {
        metadata.managedFields = [{ time: ago(seconds) }];
      });
    expect(follow(base.fleet(), base.serviceId(), NOW, GRACE_MS).shown.health).toBe(health);
  });
});

describe("a standing alarm", () => {
  const restart = (watcher, cluster, ready) =>
    watcher
      .change((base) => base.setPods(cluster, 0).carry())
      .wait(3000)
      .change((base) => base.setPods(cluster, 2, { ready, first: 7 }).carry())
      .wait(2 * GRACE_MS);

  test("outlasts a restart of Pods that never get ready, and nothing is called cleared", () => {
    const watcher = restart(watch(scene().setPods("a", 2, { ready: false }).carry()), "a", false);
    expect(watcher.healths()).toEqual(["broken"]);
    expect(watcher.timeline().filter((entry) => entry.includes("pods-not-ready"))).toEqual([]);
  });

  test("does so in one provider of two", () => {
    const watcher = restart(watch(twoProviders().setPods("a", 2, { ready: false }).carry()), "a", false);
    expect(watcher.healths()).toEqual(["degraded"]);
  });

  test("ends as soon as the endpoints are there", () => {
    const watcher = watch(deleteCopies(scene())).change((base) => base.carry());
    expect(watcher.timeline()).toEqual([
      "1 b has live endpoints.",
      "1 Cleared: slice-missing in b.",
      "1 It turned healthy.",
    ]);
  });

  test("is not cleared by a cause that hides it", () => {
    const watcher = watch(deleteCopies(scene())).change((base) => base.remove(HUB, "Service"));
    expect([watcher.healths(), causesOf(watcher.shown)]).toEqual([["broken"], ["service-not-found"]]);
    expect(watcher.timeline()).toEqual(["1 The control plane has no Service named cart."]);
  });

  test("is not cured by deleting the declaration", () => {
    const watcher = watch(deleteCopies(scene())).change((base) => base.remove(HUB, "MultiClusterService"));
    expect(watcher.healths()).toEqual(["broken", "degraded"]);
    expect(watcher.timeline().join()).not.toMatch(/Cleared|healthy/);
  });
});

test("the leftovers of a healthy service are never healthy", () => {
  const watcher = watch(scene()).change((base) => base.remove(HUB, "MultiClusterService"));
  expect(watcher.wait(GRACE_MS).healths()).toEqual(["healthy", "unknown", "degraded"]);
});

describe("a cluster that drops out of sight", () => {
  test("leaves its consumer broken, marked with the time, until it is read and has endpoints", () => {
    const watcher = watch(deleteCopies(scene())).change((base) => base.hide("b"));
    expect(
      watcher
        .wait(600_000)
        .change((base) => base.carry())
        .report(),
    ).toMatchObject({
      health: "broken",
      asOf: at(1),
      verdict: { headline: "b had no live endpoint when that could last be checked." },
      consumers: [{ live: null, state: "failed", tally: "Not read", unread: { since: at(1) } }],
      findings: [{ code: "slice-missing", asOf: at(1) }, { code: "cluster-unreadable" }],
    });
    expect(watcher.timeline().join()).not.toContain("Cleared");
    expect(watcher.change((base) => base.reveal("b")).healths()).toEqual(["broken", "healthy"]);
  });

  test("leaves a consumer that lacked endpoints degraded, and says so", () => {
    const watcher = watch(scene().setPods("a", 3)).change((base) => base.hide("b"));
    expect(watcher.report()).toMatchObject({
      health: "degraded",
      verdict: { headline: "b had a fault when that could last be checked." },
      consumers: [{ asOf: at(1) }],
    });
  });

  test("does not turn healthy by coming back with a newer gap than it left with", () => {
    const watcher = watch(scene().setPods("a", 3))
      .change((base) => base.hide("b", ["Service"]))
      .change((base) => base.carry())
      .change((base) => base.setPods("a", 2))
      .change((base) => base.reveal("b"));
    expect([watcher.healths(), watcher.report().consumers[0].dead]).toEqual([["degraded"], 1]);
    expect(watcher.change((base) => base.carry()).shown.health).toBe("healthy");
  });

  test("does not bring dead endpoints back to life", () => {
    const watcher = watch(scene({ pods: { a: 3 } }).setPods("a", 1)).change((base) => base.hide("a"));
    expect(watcher.report()).toMatchObject({
      health: "degraded",
      asOf: at(1),
      consumers: [{ state: "failed", tally: "0 of 3 live, 3 unverified" }],
    });
  });

  test("keeps a fault that its not being ready had hidden, once Karmada calls it ready again", () => {
    const watcher = watch(scene({ pods: { a: 3 } }).setPods("a", 1))
      .change((base) => base.setReady("a", false))
      .change((base) => base.hide("a"))
      .wait(2000);
    expect(causesOf(watcher.shown)).toEqual(["cluster-not-ready@a"]);
    watcher.change((base) => base.setReady("a", true));
    expect(watcher.healths()).toEqual(["degraded", "broken", "degraded"]);
    expect(causesOf(watcher.shown)).toEqual(["cluster-unreadable@a", "slices-stale@a"]);
    expect(watcher.change((base) => base.carry().reveal("a")).shown.health).toBe("healthy");
  });

  test("does not make the cure of one fault pass for that of another", () => {
    const [service] = scene().find("b", "Service");
    const watcher = watch(scene().setPods("a", 2, { first: 3 }).remove("b", "Service"))
      .change((base) => base.hide("a"))
      .wait(5000)
      .change((base) => base.add("b", service));
    expect([watcher.healths(), watcher.report().asOf]).toEqual([["broken"], at(6)]);
  });

  test("makes a healthy service unknown, and broken once its only provider is not ready", () => {
    const watcher = watch(scene())
      .change((base) => base.hide("a"))
      .change((base) => base.setReady("a", false))
      .wait(2000);
    expect(watcher.healths()).toEqual(["healthy", "unknown", "broken"]);
    expect(watcher.report().verdict.headline).toBe("In b, no endpoint is known to be alive.");
  });

  test("is not told to sync what is synced", () => {
    const headless = scene({ mechanism: "import" })
      .unplace("Service", "derived-cart", "b")
      .edit(HUB, "ServiceImport", ({ spec }) => Object.assign(spec, { type: "Headless" }));
    const watcher = watch(synced(headless).lease("fairlead-sync", -600)).change((base) => base.hide("b"));
    expect([watcher.healths(), causesOf(watcher.wait(GRACE_MS).shown)]).toEqual([
      ["healthy", "unknown"],
      ["cluster-unreadable@b"],
    ]);
  });
});

describe("a newcomer", () => {
  test("is converging until its first endpoint, and broken if the grace period ends first", () => {
    const watcher = new Watcher(declared(scene({ gate: false }), 0));
    expect(watcher.report()).toMatchObject({ health: "unknown", starting: true, converging: true });
    expect(watcher.wait(GRACE_MS - 1).healths()).toEqual(["unknown"]);
    expect(watcher.wait(1).healths()).toEqual(["unknown", "broken"]);
  });

  test("that has had an endpoint is one no longer", () => {
    const watcher = new Watcher(declared(scene(), 0)).change(deleteCopies).wait(2000);
    expect(watcher.healths()).toEqual(["healthy", "broken"]);
  });

  test("may be a consumer of an old service", () => {
    const watcher = watch(scene())
      .change((base) =>
        base.edit(HUB, "MultiClusterService", ({ spec }) =>
          Object.assign(spec, { consumerClusters: targets(["b", "c"]) }),
        ),
      )
      .wait(5000);
    expect(watcher.report().verdict.headline).toBe("c has no endpoint yet.");
    watcher.change((base) =>
      Object.assign(base, { consumers: ["b", "c"] })
        .place(base.find(HUB, "Service")[0], ["a", "b", "c"])
        .carry(),
    );
    expect(watcher.healths()).toEqual(["healthy", "unknown", "healthy"]);
  });
});
