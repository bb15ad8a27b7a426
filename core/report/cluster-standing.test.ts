import { expect, test } from "vitest";
import { scene } from "@/tests/support/scene";
import { inLanguage } from "../language/text";
import { standingsIn } from "./cluster-standing";
import { summarize } from "./report";

const service = (name, options) => scene({ id: { namespace: "shop", name }, ...options });

const rowsOf = (scenes, side, here) =>
  standingsIn(inLanguage(scenes.map((each) => summarize(each.diagnose()))), side, here).map(
    ({ service, health, tally }) => [service.name, service.health, health, tally],
  );

test("a consumer has its own health, and the worst there comes first", () => {
  const starving = (name, cluster) => service(name, { consumers: ["b", "c"] }).remove(cluster, "EndpointSlice");
  const scenes = [starving("elsewhere", "c"), service("short").setPods("a", 3), starving("here", "b")];
  expect(rowsOf(scenes, "consumers", "b")).toEqual([
    ["here", "broken", "broken", "0 of 2 live"],
    ["short", "degraded", "degraded", "2 of 3 live"],
    ["elsewhere", "broken", "healthy", "2 of 2 live"],
  ]);
});

test("a provider is judged by its own state, and not by a consumer's fault", () => {
  const scenes = [
    service("undelivered").remove("b", "EndpointSlice"),
    service("unread").hide("a"),
    service("podless", { pods: { a: 0 } }),
  ];
  expect(rowsOf(scenes, "providers", "a")).toEqual([
    ["podless", "broken", "broken", "No endpoints"],
    ["unread", "unknown", "unknown", "2 unverified"],
    ["undelivered", "broken", "healthy", "2 of 2 ready"],
  ]);
});
