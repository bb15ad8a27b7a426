import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { drawingOf } from "./drawing";

const arrows = (from, count, state, live) =>
  range(count).map((to) => ({
    from,
    to: `${to}`,
    state,
    live,
    usable: live,
    expected: 100,
    missing: 100 - live,
    dead: 0,
    unverified: 0,
  }));
const sources = (shown) => [...new Set([...shown].map(({ from }) => from))];

test("an outage stands out among the small losses of a large fleet, and is never left undrawn", () => {
  const all = [
    ...arrows("fine", 200, "passed", 100),
    ...arrows("leaky", 200, "failed", 99),
    ...arrows("out", 20, "failed", 0),
  ];
  const { prominent, labelled, drawn } = drawingOf(all);
  expect([sources(prominent), prominent.size, sources(labelled)]).toEqual([["out"], 20, ["out"]]);
  expect(sources(drawn)).toEqual(["leaky", "out"]);
});

test("a few troubled arrows all stand out, however little they lose", () => {
  const all = [
    ...arrows("fine", 40, "passed", 100),
    ...arrows("leaky", 1, "warning", 100),
    ...arrows("out", 2, "failed", 0),
  ];
  expect(sources(drawingOf(all).labelled)).toEqual(["out", "leaky"]);
});
