import { expect, test } from "vitest";
import { ExpectedError } from "../expected-error";
import { Reviews } from "./reviews";

const RIGHT = { verb: "list", group: "", resource: "services" };

function setUp() {
  const state = { now: 0, answer: async () => true, asked: 0 };
  const hub = {
    request: async () => {
      state.asked++;
      return { status: { allowed: await state.answer() } };
    },
  };
  const reviews = new Reviews(() => state.now);
  return { state, ask: (key = "a") => reviews.allowed({ key, hub }, RIGHT) };
}

test("an answer serves one credential, and for less than a minute", async () => {
  const { state, ask } = setUp();
  await Promise.all([ask(), ask()]);
  Object.assign(state, { now: 30_000, answer: async () => false });
  expect([await ask(), await ask("b"), state.asked]).toEqual([true, false, 2]);
  state.now = 59_000;
  expect(await ask()).toBe(false);
});

test("a review that fails allows nothing, and is asked again", async () => {
  const { state, ask } = setUp();
  state.answer = () => Promise.reject(new ExpectedError("down"));
  await expect(ask()).rejects.toMatchObject({ details: { status: 503 } });
  state.answer = async () => true;
  expect(await ask()).toBe(true);
});

test("a fault in Fairlead does not pass for a control plane that is down", async () => {
  const { state, ask } = setUp();
  state.answer = () => Promise.reject(new TypeError("a bug"));
  await expect(ask()).rejects.toThrow(TypeError);
});
