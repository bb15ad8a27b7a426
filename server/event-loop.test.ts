import { expect, test } from "vitest";
import { unpackInTurn } from "./event-loop";

test("a list that goes next is unpacked ahead of those that wait", async () => {
  const order = [];
  const unpack = (name, goesNext = false) => unpackInTurn(() => order.push(name), goesNext);
  await Promise.all([unpack("a"), unpack("b"), unpack("works", true), unpack("c")]);
  expect(order).toEqual(["works", "a", "b", "c"]);
});
