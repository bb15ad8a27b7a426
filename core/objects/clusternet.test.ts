import { expect, test } from "vitest";
import { clusternetDerivedName } from "./clusternet";

// The digits were worked out with another implementation. The second hash starts with a zero.
test.each([
  ["my-nginx-svc", "derived-baz-tc8hmv632j"],
  ["a51", "derived-baz-05u0aqri4u"],
])("Clusternet's derived name of baz/%s", (name, derived) => {
  expect(clusternetDerivedName({ namespace: "baz", name })).toBe(derived);
});
