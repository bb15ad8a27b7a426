import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { hostPort } from "@/core/gateway/hosts";
import { folderWith } from "@/tests/support/folder";
import { GatewayMemory } from "./memory";

const SETTINGS = { address: "192.0.2.200", bind: "0.0.0.0", portRange: { first: 1, last: 65_535 }, podBackends: true };
/** As the first release with a state folder writes it. Every later one must open it. */
const VERSION_1 = `{"version":1,"confirmedAt":"2026-01-02T03:04:05.000Z","holder":"watch/a_1","listeners":[
  {"service":"shop/cart","uid":"1","port":80,"name":"http","clusters":[
    {"cluster":"a","kind":"node-port","endpoints":2,"targets":[{"host":"192.0.2.1","port":30080}]},
    {"cluster":"b","kind":"pod","endpoints":1,"targets":[{"host":"2001:db8::2","port":8080,"endpoints":1}]}]}]}`;
const { listeners: LISTENERS } = JSON.parse(VERSION_1);

afterEach(() => vi.useRealTimers());

function memoryIn(folder) {
  const warnings = [];
  return Object.assign(new GatewayMemory({ folder, warn: (line) => warnings.push(line) }), { warnings, folder });
}

const memoryWith = (content) => memoryIn(folderWith({ "gateway.json": content }));
const targetsOf = (recalled) =>
  recalled?.listeners.flatMap(({ clusters }) => clusters.flatMap(({ targets }) => targets.map(hostPort)));

test("a file of version 1 opens whole", () => {
  const memory = memoryWith(VERSION_1);
  expect(memory.recall(SETTINGS)).toEqual({ listeners: LISTENERS, confirmedAt: Date.UTC(2026, 0, 2, 3, 4, 5) });
  expect(memory.warnings).toEqual([]);
});

test.each([
  [{ portRange: { first: 8000, last: 8999 } }, undefined, "outside --port-range 8000-8999"],
  [{ namespaces: ["bank"] }, undefined, "outside --sync-namespaces"],
  [{ readable: ["bank"] }, undefined, "outside --namespace"],
  [{ podBackends: false }, ["192.0.2.1:30080"], "need --pod-backends"],
])("the flags of the new run apply: %j", (flags, targets, warning) => {
  const memory = memoryWith(VERSION_1);
  expect(targetsOf(memory.recall({ ...SETTINGS, ...flags }, flags.readable))).toEqual(targets);
  expect(memory.warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  ["169.254.0.5", 30080],
  ["0.0.0.0", 30080],
  ["node.test", 30080],
  ["192.0.2.1\n  bind :81", 30080],
  ["192.0.2.1", 70_000],
  [SETTINGS.address, 80],
])("the backend %j, port %i, is left out", (host, port) => {
  const memory = memoryWith(VERSION_1.replace('{"host":"192.0.2.1","port":30080}', JSON.stringify({ host, port })));
  expect(targetsOf(memory.recall(SETTINGS))).toEqual(["[2001:db8::2]:8080"]);
  expect(memory.warnings).toEqual([expect.stringContaining("cannot be a backend")]);
});

test("the age is that of the last read of the control plane, whatever has changed since", () => {
  vi.useFakeTimers({ now: 0 });
  const memory = memoryIn(folderWith());
  const saved = () => memoryIn(memory.folder).recall(SETTINGS);
  memory.keep(LISTENERS, "us", true);
  vi.setSystemTime(60_000);
  memory.keep(LISTENERS, "us", true);
  expect(saved().confirmedAt).toBe(60_000);
  vi.setSystemTime(600_000);
  memory.keep([{ ...LISTENERS[0], clusters: [] }], undefined, false);
  expect([saved().confirmedAt, targetsOf(saved())]).toEqual([60_000, []]);
});

test("a standby removes a file of its own, and not that of the gateway which serves", () => {
  const memory = memoryWith(VERSION_1);
  const remainsUnder = (holder) => {
    memory.yieldTo(holder);
    return existsSync(join(memory.folder, "gateway.json"));
  };
  expect(["watch/a_1", "watch/b_2"].map(remainsUnder)).toEqual([true, false]);
});

test("a newer file is left alone, and the warning is not repeated", () => {
  const newer = VERSION_1.replace('"version":1', '"version":2');
  const memory = memoryWith(newer);
  expect(memory.recall(SETTINGS)).toBeUndefined();
  for (const holder of ["first", "second"]) memory.keep([], holder, true);
  memory.yieldTo("another");
  expect(readFileSync(join(memory.folder, "gateway.json"), "utf8")).toBe(newer);
  expect(memory.warnings).toEqual(Array(2).fill(expect.stringContaining("has version 2")));
});
