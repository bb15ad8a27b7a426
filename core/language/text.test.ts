import { expect, test } from "vitest";
import { ENGLISH } from "./format";
import { msg } from "./text";
import { listed, sentences } from "./words";

const language = (messages, spacedScript) => ({ ...ENGLISH, tag: "zh-CN", messages, spacedScript });

test("a value is never parsed, and neither are a message's angle brackets and apostrophes", () => {
  const name = "'{count}' <b>#</b> {";
  expect(String(msg("Karmada's <copy> of {name}'s slice", { name }))).toBe(`Karmada's <copy> of ${name}'s slice`);
});

test("digits are not grouped", () => {
  const message = msg("{count, plural, one {# call} other {# calls}} to {port}", { count: 12000, port: 30080 });
  expect(String(message)).toBe("12000 calls to 30080");
});

test("one English word has a translation for each meaning", () => {
  const chinese = language({ Change: "更改", "Change [noun]": "变化" });
  const both = [msg("Change"), msg("Change", { meaning: "noun" })];
  expect(both.map(String)).toEqual(["Change", "Change"]);
  expect(both.map((each) => each.wordIn(chinese))).toEqual(["更改", "变化"]);
});

test("a message without a translation is in English", () => {
  expect(msg("constructor").wordIn(language({}))).toBe("constructor");
  expect(msg("Close").wordIn(language({ Close: "" }))).toBe("Close");
});

test("a catalogue may ask for a space between its script and Latin values", () => {
  const messages = { key: "{ready, select, true {在{place}中有{count, plural, =1 {一} other {{count}}}个} other {}}" };
  const worded = (script, place, count) => msg("key", { ready: true, place, count }).wordIn(language(messages, script));
  expect([worded("Han", "eu", 2), worded("Han", "欧洲", 1)]).toEqual(["在 eu 中有 2 个", "在欧洲中有一个"]);
  expect(worded(undefined, "eu", 2)).toBe("在eu中有2个");
});

test("lists and sentences", () => {
  const lists = ["", "a", "ab", "abc", "abcde"].map((letters) => String(listed([...letters])));
  expect(lists).toEqual(["", "a", "a and b", "a, b and c", "a, b, c and 2 more"]);
  expect(String(sentences(msg("One."), undefined, false, "", "Two."))).toBe("One. Two.");
  expect(String(sentences("一。", "Two.", "三。"))).toBe("一。Two. 三。");
});
