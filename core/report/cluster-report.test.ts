import { expect, test } from "vitest";
import { scene } from "@/tests/support/scene";
import { HUB } from "../fleet/reader";
import { inLanguage } from "../language/text";
import { clusterReport } from "./cluster-report";
import { clusterViews } from "./clusters";

const service = (name, options) => scene({ id: { namespace: "shop", name }, ...options });
const OUTAGE = { why: "unreachable", message: "No answer.", since: 7 };

function reportOn(name, scenes, { problem, hidden, ...options } = {}) {
  const cluster = clusterViews(scenes[0].fleet(), () => ({ problem })).find((each) => each.name === name);
  const diagnoses = scenes.map((each) => each.diagnose());
  return inLanguage(clusterReport(diagnoses, { ...cluster, hidden }, options));
}

test("only a member that was read, with every service in sight and passed, is green", () => {
  const verdictOf = (options) => reportOn("b", [service("cart"), service("till")], options).verdict;
  expect(verdictOf()).toEqual({ state: "passed", headline: "All 2 services in b have their endpoints.", reason: "" });
  expect(verdictOf({ scope: "Some only." })).toEqual({
    state: "unknown",
    headline: "All 2 services seen in b have their endpoints.",
    reason: "Some only.",
  });
  expect(verdictOf({ hidden: "No right." })).toMatchObject({ state: "unknown", reason: "No right." });
  expect(verdictOf({ loading: true }).state).toBe("waiting");
  expect(verdictOf({ problem: OUTAGE })).toMatchObject({ state: "failed", reason: "No answer.", since: 7 });
});

test("a member that cannot be read says so, though no service has a finding about it", () => {
  expect(reportOn("c", [service("cart")], { problem: OUTAGE })).toMatchObject({
    problems: [],
    verdict: { headline: "c cannot be read, so its endpoints are not known." },
  });
});

test("a service counts only where its entry has passed", () => {
  const lacking = service("till").remove("b", "EndpointSlice");
  expect(reportOn("b", [service("cart"), lacking]).verdict).toEqual({
    state: "failed",
    headline: "Calls can fail for 1 of 2 services in b.",
    reason: "Endpoints are in place for 1 service. 1 cause affects 1 service here.",
  });
  expect(reportOn("b", [service("cart"), service("till").hide("b")]).verdict).toMatchObject({
    state: expect.not.stringMatching("passed"),
    headline: expect.stringContaining("for 1 of 2 services in b."),
  });
});

test("a provider that fails others is not green", () => {
  expect(reportOn("a", [service("cart", { pods: { a: 0 } })]).verdict.state).toBe("warning");
});

test("the member's own outage comes first, and then what breaks most", () => {
  const partly = (name) => service(name, { pods: { a: 1, c: 1 } }).setPods("c", 2);
  const scenes = [partly("one"), partly("two"), service("cart").remove("b", "EndpointSlice"), service("x").hide("b")];
  expect(reportOn("b", scenes).problems.map(({ code }) => code)).toEqual([
    "cluster-unreadable",
    "slice-missing",
    "slices-stale",
  ]);
});

test("readiness is marked as old while the Cluster objects cannot be read", () => {
  const fleet = service("cart").fleet();
  fleet.store.setCoverage(HUB, "Cluster", "/", { why: "unreachable", message: "No answer." }, 7);
  expect(clusterViews(fleet, () => ({}))[1]).toMatchObject({ ready: true, recordUnread: { since: 7 } });
});
