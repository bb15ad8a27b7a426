import fc from "fast-check";
import { expect, test } from "vitest";
import { intern } from "./intern";

const endpoints = (last) => [{ addresses: ["10.1.0.1"] }, { addresses: [last], conditions: { ready: true } }];

test("equal values become one, and lists that begin alike stay apart", () => {
  const first = intern(endpoints("10.1.0.2"));
  expect(intern(endpoints("10.1.0.2"))).toBe(first);
  expect(intern(endpoints("10.1.0.3"))).toEqual(endpoints("10.1.0.3"));
});

test("a value never comes back as another", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 2 })), (values) => {
      // The lists have one length and one first item, so that only the comparison tells them apart.
      for (const value of [...values, [], {}, null, [null], { a: null }, { b: null }, { a: null, b: null }])
        expect(JSON.stringify(intern([0, value]))).toBe(JSON.stringify([0, value]));
    }),
  );
});
