import { expect, test } from "vitest";
import { HUB } from "@/core/fleet/reader";
import { Night, secondOf } from "@/tests/support/night";
import { isCopy, scene } from "@/tests/support/scene";

/** The Pods go, and come back a minute later. Karmada takes `lag` seconds to carry that. */
function cure(lag) {
  const night = new Night(scene()).wait(60);
  night.change((base) => base.setPods("a", 0).carry()).wait(60);
  night.change((base) => base.setPods("a", 2)).wait(lag, lag);
  expect(night.followed.values().next().value.shown.health).toBe("broken");
  night.change((base) => base.carry()).wait(5);
  return night
    .service()
    .moments.filter(({ at }) => secondOf(at) >= 120)
    .map(({ at, text }) => `${secondOf(at)} ${text}`);
}

test("a cure that passes through Karmada at once leaves no fault of Karmada's in the timeline", () => {
  expect(cure(0.2)).toMatchInlineSnapshot(`
    [
      "120 Ready endpoints in a went from 0 to 2.",
      "120 b has live endpoints.",
      "120 Cleared: workload-not-applied in a.",
      "120 It turned healthy.",
    ]
  `);
});

test("one that is held up for seconds does", () => {
  expect(cure(3)).toMatchInlineSnapshot(`
    [
      "120 Ready endpoints in a went from 0 to 2.",
      "120 Karmada's record of a is out of date. 2 endpoints are missing.",
      "123 b has live endpoints.",
      "123 Cleared: workload-not-applied in a.",
      "123 Cleared: slices-stale in a.",
      "123 It turned healthy.",
    ]
  `);
});

test("a gap that opened out of sight is not dated by a guess when its cause moves on", () => {
  const isForB = ({ metadata, spec }) =>
    metadata.namespace === "karmada-es-b" && spec.workload.manifests[0].kind === "EndpointSlice";
  const night = new Night(scene({ consumers: ["b", "c"] })).wait(60);
  night.change((base) => base.hide("b")).wait(30);
  night.change((base) => base.remove(HUB, "Work", isForB).remove("b", "EndpointSlice", isCopy).reveal("b")).wait(10);
  night.change((base) => base.carry().remove("b", "EndpointSlice", isCopy)).wait(10);
  const { findings } = night.followed.values().next().value.shown;
  expect(findings.map(({ code, onset }) => [code, secondOf(onset.at), onset.atLeast])).toEqual([
    ["slice-missing", 90, true],
  ]);
  const [{ at, title }] = night
    .fleet({ type: "problem" })
    .entries.filter(({ problem }) => problem.code === "slice-missing");
  expect([secondOf(at), title]).toEqual([90, "shop/cart: Copies are missing, in b"]);
});
