import { describe, expect, test } from "vitest";
import { concernedBy } from "@/core/change/drain";
import { HUB } from "@/core/fleet/reader";
import { wrapReader } from "@/core/fleet/wrap-reader";
import { inLanguage } from "@/core/language/text";
import { drainMarks } from "@/core/report/drain-marks";
import { clusterObject } from "@/lab/shapes/cluster";
import { targets } from "@/lab/shapes/karmada";
import { ago, causesOf, ID, isCopy, isWork, scene } from "@/tests/support/scene";
import { carryOut, drainable, edited, proposal, withdraw } from "@/tests/support/scene-drain";
import { legacyCrd, selecting, set } from "@/tests/support/scene-edits";
import { applyPlan, holdsOf, planOf, synced } from "@/tests/support/scene-sync";
import { drainProgress, restoreProgress } from "./progress";

const KEY = "fairlead.dev/drained";
const MECHANISMS = [{ mechanism: "mcs" }, { mechanism: "import" }];

const drained = (base, cluster = "a") => {
  expect(carryOut(base, "drain", cluster)).toBe(true);
  return base;
};
const unexported = (base) => base.remove(HUB, "Work", isWork("a", "ServiceExport"));
const stop = (base, cluster) => base.hide(cluster).setReady(cluster, false);
const raised = (...args) =>
  proposal(...args)
    .checks.filter(({ severity }) => severity !== "info")
    .map(({ severity, message }) => `${severity}: ${message}`);
const progress = (of, base) =>
  Object.values(inLanguage(of(base.diagnose().flow, "a")))
    .slice(0, 2)
    .join(": ");
const marks = (base) =>
  inLanguage(drainMarks([base.diagnose()])).map(({ headline, detail }) => `${headline} ${detail}`.trim());
const codes = (base) => base.diagnose().findings.map(({ code, cluster }) => `${code}@${cluster}`);

describe("a drain's writes", () => {
  test("the cluster leaves the providers and becomes a consumer, with the record in the same update", () => {
    const base = drainable();
    expect(proposal(base, "drain", "a")).toMatchObject({
      operations: [{ verb: "patch" }],
      effects: ["c keeps 1 live endpoint, and loses 2."],
    });
    const { spec, metadata } = edited(drained(base));
    expect(spec).toMatchObject({ providerClusters: targets(["b"]), consumerClusters: targets(["c", "a"]) });
    expect(JSON.parse(metadata.annotations[KEY])).toEqual({
      version: 1,
      clusters: [{ name: "a", by: "on-call", at: ago(0), madeConsumer: true }],
      providers: ["a", "b"],
    });
  });

  test("an empty list is spelled out, and is empty again although a cluster has joined and another has left", () => {
    const base = drained(drainable({ lists: false, consumers: ["a", "b", "c"] }));
    expect(edited(base).spec).toMatchObject({ providerClusters: targets(["b", "c"]) });
    expect(edited(base).spec.consumerClusters).toBeUndefined();
    expect(causesOf(withdraw(base, "a").diagnose()).filter((cause) => cause.startsWith("workload"))).toEqual([]);
    base.add(HUB, clusterObject("d", {})).remove(HUB, "Cluster", ({ metadata }) => metadata.name === "c");
    edited(base).spec.providerClusters = targets(["b"]);
    carryOut(base, "restore", "a");
    expect(edited(base).spec.providerClusters).toBeUndefined();
  });

  test("a restore never empties the consumers", () => {
    const base = drained(drainable());
    edited(base).spec.consumerClusters = targets(["a"]);
    carryOut(base, "restore", "a");
    expect(edited(base).spec.consumerClusters).toEqual(targets(["a"]));
  });

  test("on Karmada v1.8 the old fields are edited", () => {
    const lists = { serviceProvisionClusters: ["a", "b"], serviceConsumptionClusters: ["c"] };
    const base = drainable({ lists: false }).add(HUB, legacyCrd()).edit(HUB, "MultiClusterService", set("spec", lists));
    const before = structuredClone(edited(base).spec);
    expect(edited(drained(base)).spec).toEqual({
      ...before,
      serviceProvisionClusters: ["b"],
      serviceConsumptionClusters: ["c", "a"],
    });
    carryOut(base, "restore", "a");
    expect(edited(base).spec).toEqual(before);
  });

  test("a load balancer gains no consumer, and is not called done where nothing shows that it has followed", () => {
    const base = drained(drainable().edit(HUB, "MultiClusterService", set("spec", { types: ["LoadBalancer"] })));
    expect(edited(base).spec.consumerClusters).toEqual(targets(["c"]));
    expect(progress(drainProgress, base)).toMatch(/^written: Fairlead cannot see/);
    expect(marks(base)).toEqual(["a is drained from 1 service. 1 of them could not be checked."]);
  });

  test("an export's collected Works are deleted only where the cluster is down, or a drain has left them", () => {
    const writes = (base) =>
      proposal(base, "drain", "a").operations.map(
        ({ verb, seen }) => `${verb} ${seen.kind} ${seen.metadata.namespace}`,
      );
    const [patch, deletion] = ["patch PropagationPolicy shop", "delete Work karmada-es-a"];
    const imported = () => drainable({ mechanism: "import", consumers: ["a", "c"] });
    expect(writes(imported())).toEqual([patch]);
    expect(writes(stop(imported(), "a"))).toEqual([patch, deletion]);
    expect(writes(drained(imported()))).toEqual([]);
    expect(writes(unexported(drained(imported())))).toEqual([deletion]);

    const shared = imported().edit(HUB, "Work", ({ metadata }) => {
      metadata.labels = { ...metadata.labels, "multiclusterservice.karmada.io/name": "cart" };
    });
    expect(writes(unexported(drained(shared)))).toEqual([]);
    expect(raised(stop(shared, "a"), "drain", "a")).toEqual([expect.stringMatching(/^warning: .* shares the Works/)]);
  });
});

describe("what a drain skips", () => {
  test.each(MECHANISMS)("$mechanism: a service whose other providers are not known to be live", (options) => {
    const only = ["error: a is its only provider, so it would have no endpoint."];
    expect(raised(drainable({ ...options, pods: { a: 2 } }), "drain", "a")).toEqual(only);
    expect(raised(drained(drainable(options), "b"), "drain", "a")).toEqual(only);
    expect(raised(drainable(options).setPods("b", 1, { ready: false }), "drain", "a")).toEqual([
      "error: No other provider has a ready endpoint.",
    ]);
    expect(raised(drainable(options).hide("b"), "drain", "a")).toEqual([
      "error: No other provider is known to have a live endpoint: b cannot be read.",
    ]);
  });

  test.each(MECHANISMS)("$mechanism: a consumer that the other provider does not reach", (options) => {
    const cutOff = () => withdraw(drainable(options), "b");
    expect(raised(cutOff(), "drain", "a")).toEqual([
      expect.stringMatching(/^error: It would leave c with no endpoint/),
    ]);
    expect(raised(stop(cutOff(), "a"), "drain", "a")).toEqual([expect.stringMatching(/^warning: It might leave c/)]);
  });

  test("a consumer that cannot be read is judged by the Works that are sent to it", () => {
    const base = drainable().noRoute("c");
    expect(raised(base, "drain", "a")).toEqual([]);
    expect(proposal(base, "drain", "a").effects).toEqual(["c cannot be read, so what remains there is not known."]);
    base.remove(HUB, "Work", ({ spec }) => spec.workload.manifests[0].metadata.name === "b-cart-bx");
    expect(raised(base, "drain", "a")).toEqual([expect.stringMatching(/^warning: It might leave c/)]);
  });

  test("an object that a deployment tool owns, or a policy that places more, needs a tick", () => {
    const owned = drainable().edit(
      HUB,
      "MultiClusterService",
      set("metadata", { labels: { "argocd.argoproj.io/instance": "x" } }),
    );
    expect(raised(owned, "drain", "a")).toEqual([expect.stringMatching(/^warning: Argo CD owns/)]);
    const wide = drainable({ mechanism: "import" });
    edited(wide).spec.resourceSelectors.push(selecting("Service", { name: "cart" }), selecting("Deployment"));
    expect(raised(wide, "drain", "a")).toEqual([
      expect.stringMatching(/^warning: .* also places Service cart and other objects of kind Deployment, which/),
    ]);
  });

  test("no tick drains a policy that also places the last provider of another service", () => {
    const beside = (pods) => {
      const base = drainable({ mechanism: "import" });
      const other = scene({ mechanism: "import", id: { namespace: "shop", name: "pay" }, pods, consumers: ["c"] });
      for (const [cluster, objects] of other.objects) base.add(cluster, ...objects);
      edited(base).spec.resourceSelectors = [selecting("ServiceExport")];
      return raised(base, "drain", "a", ["pay"]).filter((check) => check.startsWith("error"));
    };
    expect(beside({ a: 1, b: 1 })).toEqual([]);
    expect(beside({ a: 1 })).toEqual([expect.stringMatching(/also places what shop\/pay needs/)]);
  });

  test("an export whose policy cannot be read is not passed over by a restore, as it may be drained", () => {
    const base = drained(drainable({ mechanism: "import" })).hide(HUB, ["PropagationPolicy"]);
    expect(concernedBy([base.diagnose()], { type: "restore", cluster: "a" })).toHaveLength(1);
    for (const type of ["drain", "restore"])
      expect(raised(base, type, "a")).toEqual(["error: The policies that place its export cannot be read."]);
  });

  test.each(["{", '{"version":2,"clusters":[]}', "true"])("a record that reads %s is named and left alone", (text) => {
    const base = drainable().edit(HUB, "MultiClusterService", set("metadata", { annotations: { [KEY]: text } }));
    for (const type of ["drain", "restore"])
      expect(raised(base, type, "a")).toEqual([
        expect.stringMatching(/^error: The annotation .* cannot be understood/),
      ]);
    expect(codes(base)).toEqual(["drain-record-invalid@undefined"]);
  });
});

describe.each(MECHANISMS)("over time, for $mechanism", (options) => {
  test("a drain is done only once each consumer was read without the endpoints", () => {
    const base = drained(stop(drainable(options), "a"));
    expect(progress(drainProgress, base)).toBe("pending: Endpoints of a are still in use: 2 in c.");
    expect(marks(base)).toEqual(["a is drained from 1 service. 1 of them still uses its endpoints."]);
    expect(base.diagnose().findings).toContainEqual(
      expect.objectContaining({ code: "drain-pending", severity: "error" }),
    );
    expect(causesOf(base.diagnose())).not.toContain("orphaned-objects");
    expect(proposal(base, "drain", "a")).toMatchObject({ operations: [], unfinished: true });

    withdraw(base, "a").hide("c");
    expect(progress(drainProgress, base)).toBe("pending: It is not confirmed in c, which cannot be read.");
    expect(marks(base)).toEqual(["a is drained from 1 service. 1 of them could not be checked."]);

    base.reveal("c");
    expect(progress(drainProgress, base)).toBe("done: No endpoint of a is left in c.");
    expect(marks(base)).toEqual(["a is drained from 1 service."]);
    expect(proposal(base, "drain", "a").checks).toMatchObject([{ key: "needless" }]);
    expect(codes(base)).toContain("provider-drained@a");
  });

  test("a restore warns of a cluster that is not fit, and is done once the endpoints have arrived", () => {
    const base = withdraw(drained(drainable(options)), "a");
    expect(raised(base, "restore", "a")).toEqual([]);
    expect(raised(base.setPods("a", 2, { ready: false }), "restore", "a")).toEqual([
      "warning: a has no ready Pod of this service.",
    ]);
    expect(raised(stop(base, "a"), "restore", "a")).toEqual([expect.stringMatching(/^warning: a is not ready/)]);

    carryOut(base, "restore", "a");
    expect(marks(base)).toEqual([]);
    expect(progress(restoreProgress, base)).toMatch(/^pending: a cannot be read/);
    expect(progress(restoreProgress, base.reveal("a").setReady("a", true))).toMatch(
      /^written: .* has no ready endpoint/,
    );
    expect(progress(restoreProgress, base.setPods("a", 2))).toBe("pending: Endpoints of a have yet to reach c.");
    expect(progress(restoreProgress, base.carry())).toBe("done: All 2 endpoints of a are back in c.");
  });

  test("a drain that another edit has undone is not shown as a drain, and can be made again", () => {
    const base = drainable(options);
    const original = structuredClone(edited(base).spec);
    edited(drained(base)).spec = structuredClone(original);
    expect(marks(base)).toEqual(["The drain of a was undone. It still provides 1 service."]);
    expect(codes(base)).toEqual(["drain-undone@a"]);
    carryOut(drained(base), "restore", "a");
    expect(edited(base).spec).toEqual(original);
  });

  test("with Karmada's controllers down, it says that it cannot take effect yet", () => {
    const caveat = (secondsAgo) =>
      proposal(drainable(options).lease("karmada-controller-manager", secondsAgo), "drain", "a").caveat;
    expect([caveat(1), caveat(600)]).toEqual([
      undefined,
      "karmada-controller-manager is down, so this cannot take effect yet.",
    ]);
  });
});

test("the copies of a drained cluster are not taken for those of one with a shorter name", () => {
  const clusters = ["eu", "eu-west", "c"];
  const base = drainable({ mechanism: "import", clusters, pods: { eu: 1, "eu-west": 2 } });
  const { flow } = drained(base, "eu-west").diagnose();
  expect(flow.consumers[0]).toMatchObject({ live: 3, dead: 0 });
  expect(base.find("c", "EndpointSlice", isCopy)).toHaveLength(2);
  expect(String(drainProgress(flow, "eu-west").detail)).toMatch(/2 in c/);
});

test("a load balancer is drained once our gateway says so, and not while it has no other backend that answers", () => {
  const base = drainable()
    .edit(HUB, "MultiClusterService", set("spec", { types: ["LoadBalancer"] }))
    .optIn();
  function reporting(upByCluster, secondsAgo = 1) {
    const clusters = Object.entries(upByCluster).map(([cluster, up]) => ({
      cluster,
      kind: "pod",
      endpoints: 2,
      up,
      total: 2,
      addresses: [],
    }));
    const report = { address: "192.0.2.1", listeners: [{ port: 80, clusters }], refusals: [] };
    return base.lease("fairlead-gateway", secondsAgo).add(HUB, {
      kind: "ConfigMap",
      metadata: { name: "fairlead-gateway", namespace: "karmada-system" },
      data: { shop_cart: JSON.stringify(report) },
    });
  }
  expect(raised(reporting({ a: 2, b: 0 }), "drain", "a")).toEqual([
    expect.stringMatching(/^error: It would leave the gateway with no/),
  ]);
  drained(reporting({ a: 2, b: 2 }));
  expect(progress(drainProgress, base)).toBe("pending: Endpoints of a are still in use: 2 in the gateway.");
  expect(progress(drainProgress, reporting({ b: 2 }, 600))).toMatch(/^pending: It is not confirmed/);
  expect(progress(drainProgress, reporting({ b: 2 }))).toBe("done: No endpoint of a is left in the gateway.");
});

test("an export that serves an ingress is drained once the control plane has none of its slices", () => {
  const base = drainable({ mechanism: "import", consumers: [] })
    .remove(HUB, "ServiceImport")
    .add(HUB, {
      kind: "MultiClusterIngress",
      metadata: { ...ID, name: "front" },
      spec: { defaultBackend: { service: { name: "cart" } } },
    });
  expect(progress(drainProgress, drained(base))).toBe("pending: Endpoints of a are still in use: 2 in karmada.");
  expect(progress(drainProgress, withdraw(base, "a"))).toBe("done: No endpoint of a is left in karmada.");
});

test("an import is not drained while a cluster that is up has the export, though no consumer has its endpoints", () => {
  const base = drained(drainable({ mechanism: "import" }));
  const [exportWork] = base.find(HUB, "Work", isWork("a", "ServiceExport"));
  withdraw(base, "a").add(HUB, exportWork);
  expect(progress(drainProgress, base)).toMatch(/^pending: Karmada still collects/);
  expect(progress(drainProgress, stop(base, "a"))).toMatch(/^done/);
});

test("the Service that the engine made for a load balancer stays in a drained provider, and not in a removed one", () => {
  function servicesInA(takeOut) {
    const base = drainable({ gate: false, consumers: [] }).edit(
      HUB,
      "MultiClusterService",
      set("spec", { types: ["LoadBalancer"] }),
    );
    synced(base.unplace("Service", "cart", "a"));
    expect(base.find("a", "Service")).toHaveLength(1);
    takeOut(base);
    return applyPlan(base, planOf(base)).find("a", "Service").length;
  }
  const remove = (base) => base.edit(HUB, "MultiClusterService", set("spec", { providerClusters: targets(["b"]) }));
  expect([servicesInA(drained), servicesInA(remove)]).toEqual([1, 0]);
});

test("an engine that has yet to read the policies copies nothing, as they may say that a provider is drained", () => {
  const base = drained(drainable({ mechanism: "import", gate: false })).optIn();
  const providersCopied = () => planOf(base).changes.flatMap(({ provider }) => provider ?? []);
  expect(providersCopied()).toEqual(["b"]);
  const fleet = base.fleet();
  const loading = { unknown: { why: "loading", message: "It is still being read." } };
  base.fleet = () =>
    wrapReader(fleet, { read: (...what) => (what[1] === "PropagationPolicy" ? loading : fleet.read(...what)) });
  expect([providersCopied(), holdsOf(planOf(base))]).toEqual([[], ["loading"]]);
});
