import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { folderWith } from "@/tests/support/folder";
import { SavedSignOuts } from "./saved-sign-outs";
import { SESSION_MS } from "./sign-outs";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function start(folder) {
  const warnings = [];
  return Object.assign(new SavedSignOuts({ folder, warn: (line) => warnings.push(line) }), { warnings });
}

const begun = (agoMs = 0) => ({ id: randomUUID(), endsAt: Date.now() - agoMs + SESSION_MS });
const contentsOf = (folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));

test("consoles on one folder keep each other's sign-outs, in one file that names no session, until they expire", () => {
  const folder = folderWith();
  const [first, second, sessions] = [start(folder), start(folder), [begun(), begun(), begun(), begun()]];
  first.add(sessions[0]);
  second.add(sessions[1]);
  first.add(sessions[2]);
  const third = start(folder);
  expect(sessions.map(third.has)).toEqual([true, true, true, false]);
  expect(contentsOf(folder)).toEqual([expect.not.stringContaining(sessions[0].id)]);
  vi.setSystemTime(Date.now() + SESSION_MS);
  vi.advanceTimersToNextTimer();
  expect(contentsOf(folder).map((text) => JSON.parse(text).sessions)).toEqual([{}]);
  expect([first, second, third].flatMap(({ warnings }) => warnings)).toEqual([]);
});

test("a file of version 1 opens", () => {
  const session = { id: "0d5a2a6e-7a3c-4a51-9c57-3f1f8f0f2b11", endsAt: Date.now() + 1000 };
  const saved = `{"version":1,"endedUpTo":0,"sessions":{"Z0r0U6mvmJs-PN__B_WGAb9grlJ245wbwJlA_CdiLmE":${session.endsAt}}}`;
  expect([session, begun()].map(start(folderWith({ "sign-outs-a.json": saved })).has)).toEqual([true, false]);
});

test.each([
  ['{"version":1,"sess', /is damaged: .*set aside as/s],
  ['{"version":2}', /has version 2.*left alone/],
])("the file %s is kept, and ends the sessions that it could have named, for good", (content, warning) => {
  const [older, folder] = [begun(60_000), folderWith({ "sign-outs-a.json": content })];
  const first = start(folder);
  expect(first.warnings.join("\n")).toMatch(warning);
  vi.advanceTimersByTime(3_600_000);
  const sessions = [older, begun(1)];
  for (const each of [first, start(folder)]) expect(sessions.map(each.has)).toEqual([true, false]);
  expect(contentsOf(folder)).toContain(content);
});

test("a folder that cannot be written ends earlier sessions, warns once, and catches up when it can", () => {
  const blocker = join(folderWith({ file: "" }), "file");
  const [folder, older] = [join(blocker, "state"), begun(1)];
  const signOuts = start(folder);
  vi.advanceTimersByTime(10_000);
  const sessions = [older, begun(), begun()];
  signOuts.add(sessions[1]);
  expect(sessions.map(signOuts.has)).toEqual([true, true, false]);
  expect(signOuts.warnings).toEqual([expect.stringMatching(/cannot be written: ENOTDIR.*Give --state-dir/)]);
  rmSync(blocker);
  vi.advanceTimersToNextTimer();
  expect(sessions.map(start(folder).has)).toEqual([true, true, false]);
});
