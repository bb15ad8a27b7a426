import { sum } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { ago, isCopy, scene } from "@/tests/support/scene";
import { watch } from "@/tests/support/watcher";
import { HUB } from "../fleet/reader";
import { CLUSTER_TOPIC } from "../fleet/topics";
import { inLanguage } from "../language/text";
import { clusterViews } from "../report/clusters";
import { feedsOf } from "./feeds";
import { foldingOf, foldOf } from "./folding";
import { membersIn } from "./members";
import { selectionOf } from "./selection";
import { strandsOf } from "./strands";
import { topologyOf } from "./topology";
import { tallyOf } from "./totals";

const named = (name, options, namespace = "shop") => scene({ id: { namespace, name }, ...options });
const diagnosesOf = (scenes) => scenes.map((each) => each.diagnose());

/** The first scene gives the Clusters. */
function membersOf(scenes, { problems = [], diagnoses = diagnosesOf(scenes) } = {}) {
  const fleet = scenes[0].fleet();
  const records = fleet.read(HUB, "Cluster", CLUSTER_TOPIC).items;
  return membersIn({ diagnoses, records, problems, clusters: clusterViews(fleet, fleet.contact) });
}

const topology = (scenes, choice = {}, { problems, ...options } = {}) =>
  inLanguage(topologyOf(diagnosesOf(scenes), membersOf(scenes, { problems }), choice, options));
const inWords = ({ arrows }) => arrows.map((each) => `${each.from}>${each.to} ${each.state}: ${tallyOf(each)}`);
const arrowsOf = (scenes, choice) => inWords(topology(scenes, choice));
const statuses = ({ nodes }) => Object.fromEntries(nodes.map(({ id, status }) => [id, status.text]));

const inRegions = (base, regions) =>
  base.edit(HUB, "Cluster", ({ metadata, spec }) => Object.assign(spec, regions[metadata.name]));

describe.each(["mcs", "import"])("an arrow: %s", (mechanism) => {
  const cart = (options) => scene({ mechanism, ...options });

  test("counts what arrived, and not what the provider has", () => {
    const scenes = [cart(), named("tiles", { mechanism, pods: { a: 3 } }).remove("b", "EndpointSlice", isCopy)];
    expect(arrowsOf(scenes)).toEqual(["a>b failed: 2 of 5 live"]);
    expect(feedsOf(diagnosesOf(scenes), {}).feeds).toMatchObject([
      {
        endpoints: 5,
        expected: 5,
        live: 2,
        missing: 3,
        state: "failed",
        serviceCount: 2,
        services: [
          { name: "tiles", live: 0, missing: 3, health: "broken" },
          { name: "cart", live: 2, missing: 0, health: "healthy" },
        ],
      },
    ]);
  });

  test("tells dead endpoints from live ones, and marks only the provider that they came from", () => {
    const base = cart({ pods: { a: 2, b: 3 }, consumers: ["c"] }).setPods("a", 2, { first: 2 });
    expect(arrowsOf([base])).toEqual(["a>c failed: 1 of 2 live, 1 dead", "b>c passed: 3 of 3 live"]);
  });

  test("has no count for a consumer that was not read, and no live one from such a provider", () => {
    const [unreadConsumer, unreadProvider] = [cart().hide("b"), cart().hide("a")];
    expect(arrowsOf([unreadConsumer])).toEqual(["a>b unknown: Not read"]);
    expect(arrowsOf([unreadProvider])).toEqual(["a>b unknown: 0 of 2 live, 2 unverified"]);
    expect(feedsOf([unreadConsumer.diagnose()], {}).feeds).toMatchObject([{ expected: 2, live: null, missing: null }]);
    expect(feedsOf([unreadProvider.hide(HUB, ["Work"]).diagnose()], {}).feeds).toMatchObject([
      { expected: null, live: 0, unverified: 2, missing: null, state: "unknown" },
    ]);
  });

  test("includes a service that has no ready endpoint", () => {
    const unready = named("indexer", { mechanism }).setPods("a", 2, { ready: false }).carry();
    expect(arrowsOf([unready])).toEqual(["a>b failed: 0 live"]);
    expect(arrowsOf([unready, cart()])).toEqual(["a>b failed: 2 of 2 live, 1 service not ready"]);
  });

  test("does not pass where a warning stands, though the counts match", () => {
    const guarded = cart().add("a", {
      kind: "NetworkPolicy",
      metadata: { namespace: "shop", name: "same-namespace" },
      spec: { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] },
    });
    expect(arrowsOf([guarded])).toEqual(["a>b warning: 2 of 2 live"]);
    expect(feedsOf([guarded.diagnose()], {})).toMatchObject({
      feeds: [{ state: "unknown", services: [{ state: "unknown", health: "degraded" }] }],
      providers: { a: "unknown" },
    });
  });

  test("adds up to the counts of the service's page", () => {
    const base = cart({ clusters: ["a", "b", "c", "d"], pods: { a: 2, b: 3, c: 4 }, consumers: ["d"] });
    const diagnosis = base.setPods("a", 3, { first: 2 }).hide("c").diagnose();
    const counts = { expected: 10, usable: 9, live: 4, dead: 1, unverified: 4, missing: 2 };
    expect(diagnosis.flow.consumers).toMatchObject([counts]);
    for (const [name, count] of Object.entries(counts))
      expect(sum(strandsOf(diagnosis).map((strand) => strand[name] ?? 0)), name).toBe(count);
  });
});

test("a cluster that provides only because the list is empty, and runs nothing, has no arrow", () => {
  const all = ["a", "b", "c"];
  expect(arrowsOf([scene({ lists: false, providers: all, consumers: all })])).toEqual([
    "a>b passed: 2 of 2 live",
    "a>c passed: 2 of 2 live",
  ]);
});

test("an arrow waits out the grace period, stays failed while its consumer is out of sight, and is cured on evidence", () => {
  const watcher = watch(scene());
  const shown = () => {
    const diagnoses = [watcher.shown];
    return inWords(topologyOf(diagnoses, membersOf([watcher.scene], { diagnoses }), {}));
  };
  watcher.change((base) => base.setPods("a", 3));
  expect(shown()).toEqual(["a>b waiting: 2 of 3 live"]);
  watcher.wait(30_000);
  expect(shown()).toEqual(["a>b failed: 2 of 3 live"]);
  watcher.change((base) => base.hide("b").carry()).wait(30_000);
  expect(shown()).toEqual(["a>b failed: Not read"]);
  watcher.change((base) => base.reveal("b"));
  expect(shown()).toEqual(["a>b passed: 3 of 3 live"]);
});

describe("a node", () => {
  test("is there without services, and is not called healthy where there may be more of them", () => {
    expect(statuses(topology([scene()]))).toEqual({
      a: "Its service is healthy",
      b: "Its service is healthy",
      c: "No services",
    });
    expect(topology([scene()], {}, { partial: true }).nodes.map(({ status }) => status.state)).not.toContain("passed");
  });

  test("is the cause only where a problem lies in it, and says since when it is down", () => {
    const since = ago(360);
    const base = scene()
      .hide("a")
      .edit(
        HUB,
        "Cluster",
        ({ status }) =>
          Object.assign(status, { conditions: [{ type: "Ready", status: "False", lastTransitionTime: since }] }),
        ({ metadata }) => metadata.name === "a",
      );
    const problems = [
      { code: "cluster-not-ready", severity: "error", cluster: "a", clusterAtFault: true },
      { code: "slice-missing", severity: "error", cluster: "b", clusterAtFault: false },
    ];
    expect(topology([base], {}, { problems }).nodes).toMatchObject([
      { id: "a", cause: "failed", out: true, faults: [{ text: "Not ready", since }] },
      { id: "b", cause: undefined, out: false, faults: [], status: { text: "1 service has nothing live" } },
      { id: "c", cause: undefined },
    ]);
  });

  test("tells a fault of the cluster from one service's own, and names that service", () => {
    const own = {
      code: "slice-missing",
      severity: "error",
      clusterAtFault: true,
      owner: { namespace: "shop", name: "cart" },
    };
    const problems = [
      { ...own, cluster: "a" },
      { ...own, cluster: "b" },
      { code: "address-overlap", severity: "warning", cluster: "a", clusterAtFault: true },
      { code: "cluster-unreadable", severity: "warning", cluster: "b", clusterAtFault: true },
    ];
    expect(topology([scene().hide("b")], {}, { problems }).nodes.slice(0, 2)).toMatchObject([
      {
        cause: "failed",
        causeIsShared: false,
        faults: [{ text: "shop/cart: Copies are missing" }, { state: "warning" }],
      },
      { cause: "warning", causeIsShared: true },
    ]);
  });

  test("names the right that hides it", () => {
    const clusters = [{ name: "a", role: "member", hidden: "You lack the right to get clusters/proxy a." }];
    expect(inLanguage(membersIn({ diagnoses: [], clusters, records: [], problems: [] }))).toMatchObject([
      { faults: [{ state: "unknown", text: "No right to get clusters/proxy" }] },
    ]);
  });
});

test("the filters choose services, and leave every node in place", () => {
  const scenes = [
    scene(),
    named("cart-v2", { pods: { a: 3 }, gate: false }),
    named("cards", { pods: { c: 1 } }, "pay"),
  ];
  expect(arrowsOf(scenes, { namespace: "pay" })).toEqual(["c>b passed: 1 of 1 live"]);
  expect(arrowsOf(scenes, { health: "broken" })).toEqual(["a>b failed: 0 of 3 live"]);
  expect(arrowsOf(scenes, { service: "shop / cart" })).toEqual(["a>b passed: 2 of 2 live"]);
  expect(arrowsOf(scenes, { service: "cart" })).toEqual(["a>b failed: 2 of 5 live"]);
  expect(statuses(topology(scenes, { namespace: "pay" }))).toMatchObject({ a: "No service matches" });
});

describe("folding", () => {
  const mesh = () =>
    inRegions(scene({ clusters: ["a", "b", "c", "d"], pods: { a: 2, b: 3 }, consumers: ["b", "c", "d"] }), {
      a: { region: "eu" },
      b: { region: "eu", provider: "aws" },
      c: { provider: "gcp" },
      d: { provider: "gcp" },
    });

  test("sums a region's arrows, and counts each service once", () => {
    const folded = topology([mesh()], { fold: "eu,gcp" });
    expect(inWords(folded)).toEqual([
      "region:eu>region:eu passed: 2 of 2 live",
      "region:eu>region:gcp passed: 10 of 10 live",
    ]);
    expect(folded).toMatchObject({
      arrows: [{ services: 1 }, { services: 1 }],
      nodes: [
        { title: "eu", clusters: ["a", "b"], provides: 1, calls: 1 },
        { title: "gcp", clusters: ["c", "d"], provides: 0, calls: 1 },
      ],
    });
  });

  test("hides neither an unread cluster nor a cause", () => {
    const problems = [{ code: "cluster-unreadable", severity: "warning", cluster: "d", clusterAtFault: true }];
    const folded = topology([mesh().hide("d")], { fold: "eu,gcp" }, { problems });
    expect(folded.arrows[1]).toMatchObject({ live: null, expected: 10, read: { live: 5 } });
    expect(inWords(folded)[1]).toBe("region:eu>region:gcp unknown: 5 of 5 live, more not read");
    expect(folded.nodes[1]).toMatchObject({ cause: "warning", faults: [{ text: "d: Cannot be read" }] });
  });

  test("starts folded only in a large fleet with several regions", () => {
    const foldedOf = (size, regionOf, fold) =>
      foldingOf(
        Array.from({ length: size }, (_, index) => ({ name: `m${index}`, region: regionOf(index) })),
        fold,
      ).regions.map(({ title, folded }) => `${title} ${folded}`);
    const mixed = (index) => (index === 0 ? "alone" : index % 2 ? "eu" : undefined);
    expect(foldedOf(16, mixed)).toEqual(["alone false", "eu false", "No region false"]);
    expect(foldedOf(17, mixed)).toEqual(["alone false", "eu true", "No region true"]);
    expect(foldedOf(17, mixed, foldOf([]))).toEqual(["alone false", "eu false", "No region false"]);
    expect([foldedOf(100, () => "eu"), foldedOf(100, () => undefined)]).toEqual([["eu false"], []]);
  });

  test("a selection lists each consumer of a region, the worst first", () => {
    const base = mesh().remove("d", "EndpointSlice", isCopy);
    const selected = (choice) =>
      inLanguage(selectionOf([base.diagnose()], membersOf([base]), { fold: "gcp", ...choice }));
    expect(selected({ from: "a", to: "region:gcp" }).carries.rows).toMatchObject([
      { consumer: "d", state: "failed", tally: "0 of 2 live" },
      { consumer: "c", state: "passed", tally: "2 of 2 live" },
    ]);
    expect(selected({ node: "b" })).toMatchObject({
      calls: { rows: [{ consumer: "b", state: "passed", tally: "5 of 5 live" }] },
      provides: { rows: [{ consumer: "d", state: "failed", tally: "3 of 3 ready" }] },
    });
  });
});
