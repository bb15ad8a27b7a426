import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { LastAnswers } from "./last-answers";

const FRESH_MS = 50_000;
const right = (namespace, verb = "list") => ({ verb, group: "", resource: "services", namespace });

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

/** Each answer comes a minute after the one before. */
function after(...answers) {
  const last = new LastAnswers(3_600_000);
  for (const [attributes, allowed] of answers) {
    vi.advanceTimersByTime(60_000);
    last.note("reader", attributes, allowed, FRESH_MS);
  }
  return (attributes, from = 0, viewer = "reader") => last.recall(viewer, attributes, from);
}

test("a right in one namespace says nothing of another, of all, of another verb or of another user", () => {
  const recall = after([right("shop"), true]);
  expect(recall(right("shop"))).toBe(true);
  const others = [right("bank"), right(), right("shop", "get")].map((each) => recall(each));
  expect([...others, recall(right("shop"), 0, "other"), recall(right("shop"), Date.now() + 1)]).toEqual(
    Array(5).fill(undefined),
  );
});

test("a right in all namespaces holds in each, unless a later answer denies it", () => {
  const recall = after([right("shop"), false], [right(), true], [right("bank"), false]);
  expect(["shop", "bank", "new"].map((namespace) => recall(right(namespace)))).toEqual([true, false, true]);
});

test("with a right that is lost go those that were not confirmed since", () => {
  const recall = after([right(), true], [right("shop", "get"), true], [right(), false]);
  expect([recall(right()), recall(right("shop", "get"))]).toEqual([false, undefined]);
});
