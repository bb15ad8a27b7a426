import { expect, test } from "vitest";
import { stringify } from "yaml";
import { GATHERED, itemsOf, toYaml, yamlList } from "@/tests/support/dumps";
import { readListings } from "./listings";

const CLEAN = GATHERED["member2.yaml"];
const items = itemsOf(CLEAN);
const list = { apiVersion: "v1", items, kind: "List" };
const json = (value) => `${JSON.stringify(value, null, 4)}\n`;
const [first, rest] = [yamlList(items.slice(0, 3)), yamlList(items.slice(3))];
const LOG = "E1229 10:11:12.123456   12345 memcache.go:287] couldn't get resource list: {\n";
const objectsIn = (text) => readListings("f", text).listings.flatMap(({ objects }) => objects);
const expected = objectsIn(json(list));

test.each(
  Object.entries({
    "kubectl's YAML": CLEAN,
    "objects appended one by one": items.map(toYaml).join(""),
    "objects with their keys in another order": items
      .map(({ apiVersion, kind, metadata, ...others }) => stringify({ kind, apiVersion, metadata, ...others }))
      .join(""),
    "indented items": stringify(list),
    "only the items": toYaml(items),
    "only the items, as JSON": json(items),
    "lists in an array": json([
      { ...list, items: items.slice(0, 3) },
      { ...list, items: items.slice(3) },
    ]),
    "JSON on one line": JSON.stringify(list),
    "YAML in braces": `---\n${stringify(list, { collectionStyle: "flow" })}`,
    "JSON after YAML": first + json({ ...list, items: items.slice(3) }),
    "log lines around JSON": LOG + json(list) + LOG,
    "a log line inside YAML": CLEAN.replace("items:\n", `items:\n${LOG}`),
    "prompts of several shells": `[root@a ~]# kubectl get svc -o yaml\n${first}PS C:\\> kubectl get po\n${rest}me@a:~$ \n`,
    "a prompt before JSON": `$ kubectl get svc -o json\n${json(list)}$ `,
    colours: CLEAN.replace(/^( *)(\w+):/gm, "$1\x1b[33m$2\x1b[0m:"),
    "a margin": CLEAN.replace(/^/gm, "    "),
    "joined files with byte order marks": `${first}\ufeff${rest}`,
  }),
)("%s", (_name, text) => {
  const { listings, failures, strayText } = readListings("f", text);
  expect([listings.flatMap(({ objects }) => objects), failures, strayText]).toEqual([expected, [], undefined]);
  expect(expected).toHaveLength(16);
});

test("errors, tables and prose between lists are told, and cost no object", () => {
  const text = `error: You must be logged in\nNAME   AGE\ncart   1d\n${first}Here is the rest\n${rest}Error from server (Forbidden): no\n`;
  const { listings, failures, strayText } = readListings("f", text);
  expect(listings.flatMap(({ objects, doubt }) => (doubt ? [] : objects))).toEqual(expected);
  expect(failures.map(({ message }) => /error|table/.exec(message)[0])).toEqual(["error", "table", "error"]);
  expect(strayText).toBe(`f, line ${first.split("\n").length + 3}`);
});

const lines = CLEAN.split("\n");

test.each([
  ["a wrapped line", lines.toSpliced(9, 0, "ps/wrapped").join("\n"), "line 10: this line breaks into the YAML"],
  ["a lost start", lines.slice(20).join("\n"), "the start of this list is missing"],
  ["only the end", lines.slice(-8).join("\n"), "the start of this list is missing"],
  ["a cut before the next list", `${lines.slice(0, 30).join("\n")}\n${rest}`, "line 30: the file is cut short"],
  ["an elision", lines.toSpliced(30, 10, "...").join("\n"), "line 30: the file is cut short"],
  ["a lost comma", json(list).replace("},\n        {", "}\n        {"), "this is not valid JSON"],
  ["bad JSON in an item", '{"kind": "List", "items": [\n{},\n{\n"a" 1}]}', "line 4: this is not valid JSON"],
  ["an alias to another item", "items:\n- &a {b: 1}\n- *a\nkind: List\n", "line 3: YAML aliases such as *a are"],
  ["a description", "Name:       cart\nNamespace:  shop\n", "line 1: this is what `kubectl describe` prints"],
])("%s is refused", (_name, text, message) => {
  expect(() => readListings("f", text)).toThrow(message);
});
