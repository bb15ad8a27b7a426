import { expect, test } from "vitest";
import { ENGLISH } from "@/core/language/format";
import { inLanguage, msg } from "@/core/language/text";
import { listed } from "@/core/language/words";
import { report } from "@/core/report/report";
import { diagnoseOnce } from "@/server/fleet/read-diagnoses";
import { openSnapshot } from "@/server/snapshot/open";
import { RECORDINGS, recordingPath } from "@/tests/support/recordings";
import { LANGUAGES, languageFor } from "./languages";

const CHINESE = LANGUAGES.find(({ tag }) => tag === "zh-CN");

test("messages nest, and a name stays as it is", () => {
  const message = msg(
    "Karmada has not dispatched {count, plural, one {# EndpointSlice} other {# EndpointSlices}} of {providers} to {cluster}.",
    { count: 2, providers: listed(["a", "b", "{0}"]), cluster: "Health" },
  );
  expect(JSON.stringify(message)).toBe('"Karmada has not dispatched 2 EndpointSlices of a, b and {0} to Health."');
  expect(inLanguage([message], CHINESE)).toEqual(["Karmada 尚未将 a、b 和 {0} 的 2 个 EndpointSlice 分发到 Health。"]);
});

test.each([
  ["zh-CN,zh;q=0.9,en;q=0.8", CHINESE],
  ["de,zh;q=0.5", CHINESE],
  ["en-GB,zh;q=0.5", ENGLISH],
  ["zh", CHINESE],
  ["zh-TW,en;q=0.8", CHINESE],
  ["de", ENGLISH],
  ["*", ENGLISH],
  ["not a tag;q=x", ENGLISH],
  [null, ENGLISH],
])("the language for %s", (header, language) => expect(languageFor(header, [ENGLISH, CHINESE])).toBe(language));

test("a region with a catalogue of its own gets that one", () => {
  const taiwanese = { ...CHINESE, tag: "zh-TW" };
  expect(languageFor("zh-TW,zh;q=0.9", [ENGLISH, CHINESE, taiwanese])).toBe(taiwanese);
});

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
