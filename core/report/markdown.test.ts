import { cloneDeepWith } from "es-toolkit";
import { expect, test } from "vitest";
import { scene } from "@/tests/support/scene";
import { toMarkdown } from "./markdown";

const HIDDEN = "\x00\x07\x1b\x7f\x9b\u061c\u200e\u200f\u202a\u202e\u2066\u2069";
/** These are Fairlead's own constants. */
const FIXED = ["code", "severity", "health"];

test("no text of a report brings a control or bidirectional character into Markdown", () => {
  const report = scene().remove("b", "EndpointSlice").report();
  report.unread = [{ command: "one" }, { command: "two" }];
  const tainted = cloneDeepWith(report, (value, key) =>
    typeof value === "string" && !FIXED.includes(key) ? `${value}${HIDDEN}` : undefined,
  );
  const markdown = toMarkdown(tainted, "noon");
  const shown = "\ufffd".repeat(HIDDEN.length);
  expect([...HIDDEN].filter((character) => markdown.includes(character))).toEqual([]);
  expect(markdown).toContain(`**b has none of the 2 ready endpoints.${shown}**`);
  expect(markdown).toContain(`\`\`\`sh\none${shown}\ntwo${shown}\n\`\`\``);
});
