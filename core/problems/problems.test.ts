import { describe, expect, test } from "vitest";
import { follow } from "@/core/diagnosis/follow";
import { HUB } from "@/core/fleet/reader";
import { multiClusterService } from "@/lab/shapes/karmada";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { briefly, pageOf, service, three, together } from "@/tests/support/problems";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { ago, isCopy, NOW } from "@/tests/support/scene";
import { bindingOf, named, set } from "@/tests/support/scene-edits";

const statusOf = ({ karmada }) =>
  Object.fromEntries(karmada.map(({ part, cluster, status }) => [cluster ? `${part} ${cluster}` : part, status]));

const lease = (namespace, name, secondsAgo, spec) => ({
  kind: "Lease",
  metadata: { namespace, name },
  spec: { holderIdentity: "someone", leaseDurationSeconds: 15, renewTime: ago(secondsAgo), ...spec },
});

const running = (base, down = {}) =>
  ["karmada-controller-manager", "karmada-scheduler", "karmada-agent-a"].reduce(
    (each, name) => each.lease(name, down[name] ?? 1),
    base.edit(HUB, "Cluster", set("spec", { syncMode: "Pull" }), named("a")),
  );

/** Marks reads as failed, as a live fleet does. */
function losing(fleet, cluster, kinds, since = NOW - 5000) {
  for (const kind of kinds) fleet.store.setCoverage(cluster, kind, "/", { why: "unreachable", message: "503.", since });
  if (cluster !== HUB) fleet.captured.set(cluster, false);
  return fleet;
}

const MEMBER_KINDS = ["Service", "EndpointSlice"];
const replacePods = (each) => each.setPods("a", 1, { first: 50 });

test("a problem has an owner only where the fault is that service's own", () => {
  const owners = (fleet) => pageOf(fleet).problems.map(({ owner }) => owner?.name);
  expect(owners(service("cart").remove("b", "EndpointSlice", isCopy).fleet())).toEqual(["cart"]);
  expect(owners(losing(service("cart").fleet(), "a", MEMBER_KINDS))).toEqual([undefined]);
});

describe("findings are one problem", () => {
  test("when their cluster is not ready, with the worst hit service and consumer first", () => {
    const base = three().edit(
      HUB,
      "Cluster",
      set("status", { conditions: [{ type: "Ready", status: "False", lastTransitionTime: ago(360) }] }),
      named("a"),
    );
    const page = pageOf(losing(base.fleet(), "a", MEMBER_KINDS, NOW - 400_000));
    expect(page).toMatchObject({ total: 1, errors: 1, touched: 2 });
    expect(page.problems[0]).toMatchObject({
      code: "cluster-not-ready",
      title: "a is not ready",
      clusterAtFault: true,
      since: ago(400),
      consumers: ["b"],
      effect: expect.stringContaining(
        "1 service has no endpoint that is known to be alive in b. b still sends calls to 3 endpoints in a",
      ),
      services: [
        { name: "cart", health: "broken", tally: "0 of 2 live, 2 unverified" },
        { name: "mail", health: "degraded" },
      ],
    });
  });

  test("when collection has frozen for one provider", () => {
    expect(briefly(pageOf(three(replacePods).fleet()))).toEqual([["slices-stale", "a", "cart,mail"]]);
  });

  test("when one NetworkPolicy blocks them, but not when each needs an action of its own", () => {
    const base = three((each) => each.remove("b", "EndpointSlice", isCopy));
    expect(briefly(pageOf(base.fleet()))).toEqual([
      ["slice-missing", "b", "cart"],
      ["slice-missing", "b", "mail"],
    ]);
    const blocked = three().add("a", {
      kind: "NetworkPolicy",
      metadata: { namespace: "shop", name: "deny" },
      spec: { podSelector: {}, policyTypes: ["Ingress"] },
    });
    expect(briefly(pageOf(blocked.fleet()))).toEqual([["network-policy-blocks", "a", "cart,mail"]]);
  });

  test("and keep its key while a silent member turns not ready", () => {
    const keyOf = (base) =>
      pageOf(losing(base.fleet(), "a", MEMBER_KINDS)).problems.map(({ key, code }) => [key, code]);
    expect([keyOf(three()), keyOf(three().setReady("a", false))]).toEqual([
      [["cluster a", "cluster-unreadable"]],
      [["cluster a", "cluster-not-ready"]],
    ]);
  });
});

describe("a part of Karmada that is down", () => {
  test.each([
    ["karmada-controller-manager", "controller-not-running", undefined],
    ["karmada-scheduler", "scheduler-not-running", undefined],
    ["karmada-agent-a", "agent-not-running", "a"],
  ])("%s is a problem before any service has suffered", (name, code, cluster) => {
    expect(pageOf(running(three()).fleet()).problems).toEqual([]);
    const page = pageOf(running(three(), { [name]: 90 }).fleet());
    expect([briefly(page), page.problems[0].since]).toEqual([[[code, cluster, ""]], ago(90)]);
  });

  test("takes over what follows from it, before and after Karmada marks the member not ready", () => {
    const frozen = (down) => running(three(replacePods), down);
    expect(briefly(pageOf(frozen({ "karmada-controller-manager": 90 }).fleet()))).toEqual([
      ["controller-not-running", undefined, "cart,mail"],
    ]);
    for (const ready of [true, false])
      expect(briefly(pageOf(frozen({ "karmada-agent-a": 90 }).setReady("a", ready).fleet()))).toEqual([
        ["agent-not-running", "a", "cart,mail"],
      ]);
  });

  test("is the controller manager once two Push members have frozen, with or without its Lease", () => {
    const frozen = (...members) =>
      together(
        ...members.map((member) => service(member, { pods: { [member]: 2 } }).setPods(member, 1, { first: 50 })),
      );
    const leased = (base) => base.lease("karmada-controller-manager", 1);
    for (const base of [frozen("a", "c"), leased(frozen("a", "c"))]) {
      const page = pageOf(base.fleet());
      expect(briefly(page)).toEqual([["slices-stale", undefined, "a,c"]]);
      expect([page.problems[0].part, statusOf(page)["controller-manager"]]).toEqual(["controller-manager", "unknown"]);
    }
    const one = pageOf(leased(frozen("a")).fleet());
    expect([briefly(one), statusOf(one)["controller-manager"]]).toEqual([[["slices-stale", "a", "a"]], "up"]);
    // The agent of a Pull member collects by itself.
    expect(briefly(pageOf(running(frozen("a", "c")).fleet())).map(([, cluster]) => cluster)).toEqual(["a", "c"]);
  });

  test("is the member, and not its agent, where both are gone", () => {
    const base = running(three(), { "karmada-agent-a": 90 }).setReady("a", false);
    expect(briefly(pageOf(losing(base.fleet(), "a", MEMBER_KINDS)))).toEqual([["cluster-not-ready", "a", "cart,mail"]]);
  });

  test("is the scheduler for a binding that it never looked at", () => {
    const unscheduled = service("cart")
      .unplace("Service", "cart", "a")
      .unplace("Service", "cart", "b")
      .edit(
        HUB,
        "ResourceBinding",
        (each) => Object.assign(each, { status: {} }, { spec: { ...each.spec, placement: {} } }),
        bindingOf("Service"),
      );
    expect(briefly(pageOf(running(unscheduled, { "karmada-scheduler": 90 }).fleet()))).toEqual([
      ["scheduler-not-running", undefined, "cart"],
    ]);
  });

  test("is the aggregated apiserver, and no member, when Clusters fail along with the cluster proxy", () => {
    const fleet = losing(running(three()).fleet(), HUB, ["Cluster"]);
    for (const member of ["a", "b", "c"]) losing(fleet, member, MEMBER_KINDS);
    const page = pageOf(fleet);
    expect(briefly(page)).toEqual([["aggregated-apiserver-down", undefined, "cart,mail,web"]]);
    expect(statusOf(page)).toMatchObject({ apiserver: "up", "aggregated-apiserver": "down" });
    expect(page.problems[0].services[0].summary).toMatch(/^karmada-aggregated-apiserver is down/);
  });

  test("stays down, and one that was up turns unknown, while the Leases cannot be read", () => {
    const fleet = losing(running(three(), { "karmada-scheduler": 90 }).fleet(), HUB, ["Lease"]);
    expect(statusOf(pageOf(fleet))).toMatchObject({ scheduler: "down", "controller-manager": "unknown" });
  });
});

describe("Leases", () => {
  test("are found in any namespace, and the one renewed last counts", () => {
    const base = running(three(), { "karmada-controller-manager": 9000, "karmada-agent-a": 9000 }).add(
      HUB,
      lease("platform", "karmada-controller-manager", 1),
      lease("karmada-cluster", "a", 5),
    );
    expect(statusOf(pageOf(base.fleet()))).toMatchObject({ "controller-manager": "up", "agent a": "up" });
  });

  test("prove nothing where there are none, or where all were saved a little before the rest of a dump", () => {
    const early = { "karmada-controller-manager": 60, "karmada-scheduler": 61, "karmada-agent-a": 60 };
    for (const base of [three(), running(three(), early)]) {
      const page = pageOf(base.fleet());
      expect([page.problems, statusOf(page).scheduler]).toEqual([[], "unknown"]);
    }
  });
});

describe("the feature gate", () => {
  const declared = (name, createdAgo, acceptedAgo, namespace = "shop") => ({
    ...multiClusterService({ namespace, name, creationTimestamp: ago(createdAgo) }, {}, acceptedAgo !== undefined),
    status: {
      conditions: acceptedAgo && [{ type: "ServiceApplied", status: "True", lastTransitionTime: ago(acceptedAgo) }],
    },
  });
  const waiting = (...others) =>
    running(service("cart", { gate: false }))
      .edit(HUB, "MultiClusterService", set("metadata", { creationTimestamp: ago(60) }))
      .add(HUB, ...others);
  const unaccepted = (page) => [
    statusOf(page)["feature-gate"],
    page.problems.find(({ key }) => key === "feature-gate").title,
  ];

  test("is off only once Karmada has stopped accepting services", () => {
    expect(unaccepted(pageOf(waiting(declared("first", 61, 3)).fleet()))).toEqual([
      "up",
      "karmada-controller-manager is behind on new services",
    ]);
    expect(unaccepted(pageOf(waiting(declared("first", 61, 55)).fleet()))).toEqual([
      "down",
      "The MultiClusterService feature gate is off",
    ]);
  });

  test("a backlog is one problem, however far Karmada has got with each new service", () => {
    const halfway = service("web")
      .remove("b", "EndpointSlice", isCopy)
      .add(HUB, { ...declared("web", 61, 2), spec: service("web").find(HUB, "MultiClusterService")[0].spec });
    const base = together(waiting(), halfway);
    expect(briefly(pageOf(base.fleet()))).toEqual([["controller-not-running", undefined, "cart,web"]]);
    const later = pageOf(base.fleet(), { now: NOW + 60_000 });
    expect(briefly(later)).toContainEqual(["slice-missing", "b", "web"]);
  });

  test("is judged by services that the user may not see, without naming them", () => {
    const fleet = waiting(declared("vault", 61, 3, "bank")).fleet();
    const everyDiagnosis = diagnoseOnce(fleet, undefined, 0);
    const page = pageOf(fleet, {
      everyDiagnosis,
      diagnoses: everyDiagnosis.filter(({ flow }) => flow.id.namespace === "shop"),
    });
    expect(statusOf(page)["feature-gate"]).toBe("up");
    expect(JSON.stringify(page)).not.toMatch(/bank|vault/);
  });

  test("is unknown after a restart of the controller manager, until that has used it", () => {
    const restarted = service("cart").add(
      HUB,
      lease("karmada-system", "karmada-controller-manager", 1, { acquireTime: ago(100) }),
    );
    expect(statusOf(pageOf(restarted.fleet()))["feature-gate"]).toBe("unknown");
    restarted.edit(HUB, "Work", set("metadata", { managedFields: [{ time: ago(50) }] }));
    expect(statusOf(pageOf(restarted.fleet()))["feature-gate"]).toBe("up");
  });
});

test("a problem is dated from when its gap opened, and keeps that date while its consumer is out of sight", () => {
  const base = service("cart", { pods: { a: 2, c: 2 } });
  let [followed] = [];
  const at = (seconds) => {
    const [fleet, now] = [base.fleet(), NOW + seconds * 1000];
    followed = follow(fleet, base.serviceId(), now, 20_000, followed);
    const { problems } = pageOf(fleet, { now, diagnoses: [followed.shown] });
    return problems
      .filter(({ code }) => code === "slice-missing")
      .map(({ since, sinceAtLeast }) => [since, sinceAtLeast]);
  };
  at(0);
  base.remove("b", "EndpointSlice", named("a-cart-ax"));
  expect(at(10)).toEqual([]);
  expect(at(40)).toEqual([[ago(-10), undefined]]);
  base.hide("b");
  expect(at(90)).toEqual([[ago(-10), undefined]]);

  base.reveal("b");
  followed = undefined;
  at(100);
  expect(at(110)).toEqual([[ago(-100), true]]);
});

test("limits cut the lists and not the counts", () => {
  const fleet = three(replacePods).setReady("c", false).fleet();
  expect(pageOf(fleet, {}, { limit: 1, services: 1 })).toMatchObject({
    total: 2,
    touched: 3,
    problems: [{ key: "cluster c", serviceCount: 2, services: [expect.anything()] }],
  });
});

test.each(RECORDINGS)(
  "every root cause of the recording $name is in one problem",
  async ({ name, service: path, causes, health, others }) => {
    const { problems } = pageOf(await openSnapshot(recordingPath(name)));
    const own = problems.filter(({ services }) => services.some((each) => `${each.namespace}/${each.name}` === path));
    expect(own.map(({ code }) => code)).toEqual(expect.arrayContaining(causes.map(({ code }) => code)));
    expect(new Set(problems.map(({ key }) => key)).size).toBe(problems.length);
    if (health.join() === "healthy" && !others && !name.startsWith("controller-dead"))
      expect(problems.filter(({ code }) => code !== "cluster-unreadable")).toEqual([]);
  },
);
