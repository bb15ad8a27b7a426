import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleOf, worstSample } from "./counts";
import { gapsBetween } from "./gaps";
import { stripOf } from "./strip";
import { thinSeries, trimMoments } from "./thin";

const holdingAt = (points, time) => points.findLast(({ at }) => at <= time);

test("the strip has, at every time, the services with a problem then, and nothing in a gap", () => {
  const time = fc.integer({ min: 0, max: 40 });
  const affliction = fc
    .record({
      service: fc.constantFrom("a", "b", "c"),
      beganAt: time,
      lasts: fc.option(time, { nil: undefined }),
      isError: fc.boolean(),
    })
    .map(({ lasts, ...rest }) => ({ ...rest, endedAt: lasts === undefined ? undefined : rest.beganAt + lasts }));
  const gap = fc.tuple(time, time).map(([from, lasts]) => ({ from, to: from + lasts }));
  fc.assert(
    fc.property(fc.array(affliction), fc.array(gap, { maxLength: 2 }), (afflictions, gaps) => {
      const strip = stripOf(afflictions, gaps, { from: 10, to: 50 });
      for (let at = 10; at < 50; at++) {
        const open = afflictions.filter(({ beganAt, endedAt = Infinity }) => beganAt <= at && at < endedAt);
        const count = (some) =>
          gaps.some(({ from, to }) => from <= at && at < to) ? null : new Set(some.map(({ service }) => service)).size;
        expect(holdingAt(strip, at)).toMatchObject({
          services: count(open),
          errors: count(open.filter(({ isError }) => isError)),
        });
      }
    }),
  );
});

test("a month of churn is thinned, and keeps one second of outage and one of silence", () => {
  const period = { from: 0, to: 30 * 86_400_000 };
  const sample = (at, live, dead = 0) =>
    sampleOf({
      at,
      counts: {
        health: live ? "healthy" : "broken",
        expected: 3,
        ready: {},
        consumers: [[[3, live, dead, 0, 0], ["b"]]],
      },
    });
  const samples = Array.from({ length: 40_000 }, (_, index) => sample(index * 60_000, 2 + (index % 2)));
  samples.splice(30_001, 0, sample(30_000 * 60_000 + 59_000, null));
  samples.splice(20_001, 0, sample(20_000 * 60_000 + 59_000, 0, 3));
  const thinned = thinSeries(samples, period, worstSample, ({ live }) => live.b === null);
  expect(thinned.length).toBeLessThan(1000);
  expect(thinned.filter(({ live }) => !live.b).map(({ live, dead }) => [live.b, dead.b])).toEqual([
    [0, 3],
    [null, 0],
  ]);
  expect(thinned.at(-1)).toBe(samples.at(-1));
});

test("the counts of many rolling updates do not push an outage out of the timeline", () => {
  const moments = [
    { at: 0, state: "failed" },
    ...Array.from({ length: 300 }, (_, index) => ({ at: index + 1, state: "waiting" })),
  ];
  const trimmed = trimMoments(moments, 100);
  expect([trimmed.length, trimmed[0].state, trimmed.at(-1).at]).toEqual([100, "failed", 300]);
});

const s = (seconds) => seconds * 1000;
const stretch = ([from, to], after = "stopped") => ({ from: s(from), to: s(to), after });

test.each([
  ["none while it writes", [[0, 998]], [[0, 998]], []],
  [
    "reading the fleet counts to the restart",
    [
      [0, 100],
      [210, 1000],
    ],
    [
      [0, 100],
      [200, 1000],
    ],
    ["stopped 100-210"],
  ],
  [
    "a start during a long outage is blind",
    [
      [0, 100],
      [500, 1000],
    ],
    [
      [0, 100],
      [200, 1000],
    ],
    ["stopped 100-200", "blind 200-500"],
  ],
  [
    "blind, and then killed",
    [
      [0, 100],
      [301, 1000],
    ],
    [
      [0, 200],
      [300, 1000],
    ],
    ["blind 100-200", "stopped 200-301"],
  ],
  ["blind until now", [[0, 100]], [[0, 999]], ["blind 100-1000 lasts"]],
  ["not written until now", [[0, 100]], [[0, 100]], ["unwritten 100-1000 lasts"]],
  ["never able to see", [], [[900, 1000]], ["blind 900-1000 lasts"]],
])("gaps: %s", (_, sights, runs, expected) => {
  const gaps = gapsBetween(
    sights.map((each) => stretch(each)),
    runs.map((each) => stretch(each)),
    s(1000),
    "unwritten",
  );
  expect(gaps.map(({ why, from, to, lasts }) => `${why} ${from / 1000}-${to / 1000}${lasts ? " lasts" : ""}`)).toEqual(
    expected,
  );
});
