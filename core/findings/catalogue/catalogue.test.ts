import { expect, test } from "vitest";
import { CATALOGUE } from "./index";

// The compiler cannot check this, as the type of the codes is made from the entries.
test("every effect that an entry explains is a code or a family", () => {
  const entries = Object.values(CATALOGUE);
  const known = [...Object.keys(CATALOGUE), ...entries.map(({ family }) => family)];
  const named = entries.flatMap(({ explains = [] }) => explains.flatMap(({ effects }) => effects));
  expect(named).toContain("no-ready-endpoints");
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});
