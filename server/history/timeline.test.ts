import { expect, test } from "vitest";
import { Night, secondOf } from "@/tests/support/night";
import { scene } from "@/tests/support/scene";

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
