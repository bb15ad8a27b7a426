import { expect, test } from "vitest";
import { isCopy, scene } from "@/tests/support/scene";
import { inLanguage } from "../language/text";
import { whatIf } from "./what-if";

const ifDown = (cluster, scenes, options) =>
  inLanguage(
    whatIf(
      scenes.map((each) => each.diagnose()),
      cluster,
      options,
    ),
  );
const named = (name, options) => scene({ id: { namespace: "shop", name }, ...options });

test.each(["mcs", "import"])(
  "it tells the services with no other provider from those that keep some: %s",
  (mechanism) => {
    const scenes = [
      named("cart", { mechanism, pods: { a: 3, b: 2 }, consumers: ["a", "b", "c"] }),
      named("stock", { mechanism, pods: { a: 2 }, consumers: ["b", "c"] }),
      named("mail", { mechanism, pods: { b: 1 }, consumers: ["a"] }),
    ];
    const keeping = (cluster, keeps, live) => ({ cluster, keeps, live });
    expect(ifDown("a", scenes)).toMatchObject({
      verdict: {
        state: "failed",
        text: "1 service would have no live endpoint.",
        detail: "Calls would fail in b and c.",
      },
      outcomes: { lost: 1, unknown: 0, kept: 1 },
      services: [
        { name: "stock", onlyProvider: true, elsewhere: 0, callers: [keeping("b", 0, 2), keeping("c", 0, 2)] },
        { name: "cart", onlyProvider: false, elsewhere: 2, callers: [keeping("b", 2, 5), keeping("c", 2, 5)] },
      ],
    });
    expect(ifDown("c", scenes)).toMatchObject({ verdict: { state: "passed" }, services: [] });
  },
);

test("another provider is no help if its Pods are not ready, or if its endpoints do not arrive", () => {
  const twoProviders = () => scene({ pods: { a: 3, b: 2 }, consumers: ["c"] });
  const unready = twoProviders().setPods("b", 2, { ready: false }).carry();
  expect(ifDown("a", [unready]).services).toMatchObject([{ outcome: "lost", onlyProvider: true }]);
  expect(ifDown("b", [unready]).services).toEqual([]);

  const undelivered = twoProviders().remove("c", "EndpointSlice", isCopy).carry(["a"]);
  expect(ifDown("a", [undelivered]).services).toMatchObject([
    { outcome: "lost", onlyProvider: false, elsewhere: 2, callers: [{ cluster: "c", keeps: 0, live: 3 }] },
  ]);
});

test("what was not read is never counted on, and never counted as nothing", () => {
  const hiding = (cluster) => [scene({ pods: { a: 3, b: 2 }, consumers: ["c"] }).hide(cluster)];
  expect(ifDown("a", hiding("b"))).toMatchObject({
    verdict: { state: "unknown" },
    services: [{ onlyProvider: null, elsewhere: null, callers: [{ tally: "keeps 0 live and 2 unverified" }] }],
  });
  expect(ifDown("a", hiding("c")).services).toMatchObject([{ outcome: "unknown", callers: [{ keeps: null }] }]);
  expect(ifDown("a", hiding("a")).services).toMatchObject([{ outcome: "kept", callers: [{ keeps: 2 }] }]);
  expect(ifDown("a", [scene().hide("b")]).services).toMatchObject([{ outcome: "lost", onlyProvider: true }]);
  expect(ifDown("c", [scene()], { scope: "Only some are counted." }).verdict.state).toBe("unknown");
});

test("a provider that is not ready is no help, unless its endpoints can still be checked", () => {
  const notReady = () => scene({ pods: { a: 3, b: 2 }, consumers: ["c"] }).setReady("b", false);
  expect(ifDown("a", [notReady().hide("b")])).toMatchObject({
    verdict: { state: "failed" },
    services: [{ outcome: "lost", onlyProvider: true, elsewhere: null, callers: [{ tally: "keeps 0 of 3" }] }],
  });
  expect(ifDown("a", [notReady()]).services).toMatchObject([{ outcome: "kept", callers: [{ keeps: 2 }] }]);
});

test("the limit shortens the lists, and not the counts", () => {
  const { services, outcomes } = ifDown("a", [named("one"), named("two")], { limit: 1 });
  expect([services.map(({ name }) => name), outcomes.lost]).toEqual([["one"], 2]);
});
