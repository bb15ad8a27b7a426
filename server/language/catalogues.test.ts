import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isLiteralElement, isPoundElement, parse } from "@formatjs/icu-messageformat-parser";
import { describe, expect, onTestFinished, test } from "vitest";
import { PARSER_OPTIONS } from "@/core/language/format";
import { msg } from "@/core/language/text";
import { findMessages } from "@/scripts/messages";
import { readCatalogues } from "./catalogues";

const uses = findMessages();
const english = new Map(uses.map(({ key, english }) => [key, english]));

const flatten = (elements) =>
  elements.flatMap((each) => [each, ...Object.values(each.options ?? {}).flatMap(({ value }) => flatten(value))]);

function elementsOf(pattern) {
  try {
    return flatten(parse(pattern, PARSER_OPTIONS));
  } catch (error) {
    throw new Error(`${error.message} in: ${pattern}`);
  }
}

const namesOf = (elements) => [...new Set(elements.map(({ value }) => value))].sort();
const isArgument = (element) => !isLiteralElement(element) && !isPoundElement(element);
const argumentsOf = (pattern) => namesOf(elementsOf(pattern).filter(isArgument));

/** A plural that shows no number only makes the English agree, and another language may not need it. */
const shownBy = (pattern) =>
  namesOf(
    elementsOf(pattern).filter(
      (element) => isArgument(element) && (!element.pluralType || flatten([element]).some(isPoundElement)),
    ),
  );

/** ICU reads `'{name}'` as literal text, and `#` is a number only directly inside a plural. */
const hasStraySyntax = (pattern) =>
  elementsOf(pattern).some((element) => isLiteralElement(element) && /[{}#]/.test(element.value));

test("each message in the source is valid ICU, and is passed just the values that it names", () => {
  expect(uses.length).toBeGreaterThan(0);
  expect(uses.filter(({ english, passed }) => argumentsOf(english).join() !== passed.toSorted().join())).toEqual([]);
  expect(uses.filter(({ english }) => hasStraySyntax(english))).toEqual([]);
});

describe.each(readCatalogues())("the catalogue $tag", ({ name, spacedScript = "Latin", messages }) => {
  const translated = Object.entries(messages).filter(([key, translation]) => english.has(key) && translation);

  test("names its language", () => {
    expect(name).toMatch(/\S/);
    expect(() => new RegExp(`\\p{Script=${spacedScript}}`, "u")).not.toThrow();
  });

  test("translates every message, and no other (run `npm run messages`)", () => {
    expect([...english.keys()].filter((key) => !messages[key])).toEqual([]);
    expect(Object.keys(messages).filter((key) => !english.has(key))).toEqual([]);
  });

  test("is valid ICU, with the arguments of the English", () => {
    const wrong = translated.filter(([key, translation]) => {
      const [passed, used] = [argumentsOf(english.get(key)), argumentsOf(translation)];
      return (
        used.some((name) => !passed.includes(name)) ||
        shownBy(english.get(key)).some((name) => !used.includes(name)) ||
        hasStraySyntax(translation)
      );
    });
    expect(wrong).toEqual([]);
  });
});

function folderWith(file, content) {
  const folder = mkdtempSync(join(tmpdir(), "fairlead-catalogues-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, file), content);
  return folder;
}

test("a file is all that a language needs, with plural forms of its own", () => {
  const messages = { "{count} Pods": "{count, plural, one {# под} few {# пода} many {# подов} other {# пода}}" };
  const [russian] = readCatalogues(folderWith("ru.json", JSON.stringify({ name: "Русский", messages })));
  expect([1, 2, 5, 21].map((count) => msg("{count} Pods", { count }).wordIn(russian))).toEqual([
    "1 под",
    "2 пода",
    "5 подов",
    "21 под",
  ]);
});

test.each([
  ["pt_BR.json", "{}"],
  ["pt-BR.json", "{"],
])("a catalogue %s that holds %s is named in the error", (file, content) => {
  expect(() => readCatalogues(folderWith(file, content))).toThrow(`${file} must be JSON`);
});
