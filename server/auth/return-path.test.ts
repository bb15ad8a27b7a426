import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test("a page of ours is kept with its query", () => {
  expect(returnPath("/services/shop/cart?tab=objects&q=a%26b#top")).toBe("/services/shop/cart?tab=objects&q=a%26b#top");
});

test.each([
  null,
  "",
  "https://other.test/",
  "//other.test",
  "/\\other.test",
  "/\t/other.test",
  "/.//other.test",
  "/auth/sign-out",
])("%j leads home", (asked) => expect(returnPath(asked)).toBe("/"));

test("nothing leads to another site, or breaks the header", () => {
  const pieces = fc.constantFrom("/", "\\", ".", "..", "%2e", "\t", "\r\n", "@", ":", "?", "#", "other.test", "令");
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      const path = returnPath(`/${parts.join("")}`);
      expect(new URL(path, "https://console.test/auth/sign-in").origin).toBe("https://console.test");
      expect(path).toMatch(/^\/[\x21-\x7e]*$/);
    }),
    { numRuns: 2000 },
  );
});
