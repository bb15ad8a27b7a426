import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { folderWith } from "@/tests/support/folder";
import { controlPlaneFolder, defaultStateDir } from "./folder";
import { StateFile } from "./state-file";

const fileAt = (path) => new StateFile(path, { version: 1, schema: z.object({ word: z.string() }) });
const fileWith = (content) => fileAt(join(folderWith({ "state.json": content }), "state.json"));
const beside = ({ path }) => readdirSync(dirname(path)).map((name) => readFileSync(join(dirname(path), name), "utf8"));

test("the default follows XDG, and each control plane has a folder whose name never changes", () => {
  const inHome = join(homedir(), ".local/state/fairlead");
  expect(["/state", "", "relative"].map((XDG_STATE_HOME) => defaultStateDir({ XDG_STATE_HOME }))).toEqual([
    "/state/fairlead",
    inHome,
    inHome,
  ]);
  const folderOf = (server) => controlPlaneFolder("/state", server);
  expect(folderOf("https://Karmada.test:5443/")).toBe("/state/karmada.test_5443-336706cee848");
  const servers = [
    "https://a.test",
    "https://a.test:5443",
    "https://a.test/one",
    "https://a.test/two",
    "https://[::1]",
  ];
  expect(new Set(servers.map(folderOf)).size).toBe(servers.length);
});

test("a file and its folders are private, and nothing is left beside it", () => {
  const file = fileAt(join(folderWith(), "a/b/state.json"));
  expect(file.read()).toEqual({});
  for (const word of ["first", "second"]) file.write({ word });
  expect(beside(file)).toEqual(['{"version":1,"word":"second"}\n']);
  const paths = [file.path, dirname(file.path), dirname(dirname(file.path))];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700, 0o700]);
});

test.each(["utf8", "utf16le"])("a BOM, CRLF and fields of a later release change nothing in %s", (encoding) => {
  const content = Buffer.from('\ufeff{\r\n"version": 1,\r\n"word": "kept", "later": 1\r\n}\r\n', encoding);
  expect(fileWith(content).read()).toEqual({ value: { word: "kept" } });
});

test.each([
  ["", "it is not JSON"],
  ['{"version":1,"wo', "it is not JSON"],
  ["null", "expected object"],
  ['{"word":"a"}', "version: "],
  ['{"version":1,"word":2}', "word: "],
])("the damaged file %j is set aside, with its cause", (content, cause) => {
  const [file, said] = [fileWith(content), []];
  file.write({ word: "new" }, (line) => said.push(line));
  expect(said).toEqual([expect.stringMatching(`is damaged: .*${cause}.* It is set aside as `)]);
  expect(beside(file)).toEqual(['{"version":1,"word":"new"}\n', content]);
});

test("a file of a newer version is neither read nor replaced", () => {
  const content = '{"version":2,"word":"newer"}';
  const file = fileWith(content);
  expect(file.read()).toEqual({ fault: { kind: "newer", cause: expect.stringContaining("has version 2") } });
  expect(() => file.write({ word: "old" })).toThrow("It is left alone.");
  expect(beside(file)).toEqual([content]);
});

test("a write that runs out of room names the cause, and keeps the old file", () => {
  const content = '{"version":1,"word":"old"}';
  const file = fileWith(content);
  const script = `const { StateFile } = await import("./server/state/state-file.ts");
    process.on("SIGXFSZ", () => {});
    new StateFile(process.argv[1], { version: 1, schema: { parse: (value) => value } }).write({ word: "x".repeat(2 ** 22) });`;
  const node = [process.execPath, "--import", "tsx", "--input-type=module", "-e", script, file.path];
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 2048; exec "$@"', "sh", ...node], { encoding: "utf8" });
  expect(stderr).toContain("state.json cannot be written: EFBIG");
  expect(beside(file)).toEqual([content]);
});
