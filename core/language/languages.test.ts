import { expect, test } from "vitest";
import { findMessages } from "@/scripts/messages";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { report } from "../report/report";
import { CHINESE, languageFor } from "./languages";
import { ENGLISH, inLanguage, msg } from "./text";
import { count, listed } from "./words";

const slotsOf = (text) => [...new Set(text.match(/\{\d+\}/g))].sort();
const messages = findMessages();

test("every message with words has a translation, and every translation a message", () => {
  const missing = [...messages].filter(([key]) => /[a-z]/i.test(key) && !(key in CHINESE.translations));
  expect(missing).toEqual([]);
  expect(Object.keys(CHINESE.translations).filter((key) => !messages.has(key))).toEqual([]);
});

test("a translation fills in all that the English does", () => {
  const differing = Object.entries(CHINESE.translations).filter(
    ([key, text]) => slotsOf(key).join() !== slotsOf(text).join(),
  );
  expect(differing).toEqual([]);
});

test("messages nest, and a name stays as it is", () => {
  const message = msg`Karmada has not dispatched ${count(2, "EndpointSlice")} of ${listed(["a", "b", "{0}"])} to ${"Health"}.`;
  expect(JSON.stringify(message)).toBe('"Karmada has not dispatched 2 EndpointSlices of a, b and {0} to Health."');
  expect(inLanguage([message], CHINESE)).toEqual(["Karmada 尚未将 a、b 和 {0} 的 2 个 EndpointSlice 分发到 Health。"]);
});

test.each([
  ["zh-CN,zh;q=0.9,en;q=0.8", CHINESE],
  ["de,zh;q=0.5", CHINESE],
  ["en-GB,zh;q=0.5", ENGLISH],
  ["de", ENGLISH],
  [null, ENGLISH],
])("the language for %s", (header, language) => expect(languageFor(header)).toBe(language));

// A message that is pasted into a plain string turns English for good.
test("no report of a recording has English left in it, but for what it quotes", async () => {
  const QUOTED = ["quote", "command", "note"];
  const left = new Set();
  for (const { name } of RECORDINGS) {
    const reports = diagnoseOnce(await openSnapshot(recordingPath(name)), undefined, 0).map(report);
    JSON.stringify(inLanguage(reports, CHINESE), (key, value) => {
      if (typeof value === "string" && !QUOTED.includes(key) && /(^| )(the|of|and|is|has|in|not)( |$)/i.test(value))
        left.add(value);
      return value;
    });
  }
  expect([...left]).toEqual([]);
});
