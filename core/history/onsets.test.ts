import { expect, test } from "vitest";
import { onsetOf } from "./onsets";

const turns = [
  { at: 1000, aspect: "ready", cluster: "a", text: "a turned not ready" },
  { at: 2000, aspect: "feature-gate", text: "The gate was found off" },
];

const leadUpOf = (alarm) =>
  onsetOf(alarm, { at: 3000, atLeast: false }, [], () => ({ turns, changes: [], counts: [] })).leadUp.map(
    ({ text }) => text,
  );

test("a cluster's turn is a lead, and the discovery of a feature gate is none", () => {
  expect(leadUpOf({ code: "slice-missing", cluster: "b" })).toEqual(["a turned not ready"]);
});

test("a cluster's outage did not lead to itself", () => {
  expect(leadUpOf({ code: "cluster-not-ready", cluster: "a" })).toEqual([]);
});
