import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/tests/support/folder";
import { DAY_MS } from "@/tests/support/night";
import { NOW } from "@/tests/support/scene";
import { Database } from "./database";
import { Keeper } from "./keeper";
import { MIGRATIONS, migrate, versionOf } from "./schema";
import { FULL_SIGHT } from "./sight";

const newPath = () => join(folderWith(), "plane", "history.db");
const keeperOf = (path, limits) => new Keeper({ path, retentionMs: 30 * DAY_MS, maxBytes: 2 ** 28, ...limits });
const turn = (text, at = NOW) => ({
  type: "turn",
  at,
  aspect: "scheduler",
  problem: "scheduler",
  state: "failed",
  text: JSON.stringify({ en: text }),
});
const read = (keeper, now = NOW + 1000) => keeper.fleet({ from: 0 }, FULL_SIGHT, { now, pending: "stopped" }, "en");
const titles = (keeper, now) =>
  read(keeper, now).value.entries.flatMap(({ type, title }) => (type === "gap" ? [] : title));

/** A file with one entry, whose writer has stopped. */
function written() {
  const path = newPath();
  const keeper = keeperOf(path);
  keeper.begin(NOW, "stopped");
  keeper.write([turn("first")], NOW, true);
  return path;
}

const altered = (sql) => (path) => {
  const database = new Database(path);
  database.script(sql);
  database.close();
};

test("the file and its folder are private", () => {
  const path = written();
  expect([path, dirname(path)].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o700]);
});

test.each([
  ["is no database", (path) => writeFileSync(path, "a note that someone saved here\n".repeat(200))],
  ["is cut short", (path) => truncateSync(path, statSync(path).size / 2)],
  ["has pages of zeros", (path) => writeFileSync(path, readFileSync(path).fill(0, 12_288, 40_960))],
  ["has lost a table", altered("DROP TABLE turns")],
  ["holds a row that is no JSON", altered("INSERT INTO last_known VALUES ('turn', 'x', '{')")],
  ["is another program's", altered("PRAGMA application_id = 7")],
])("a file that %s is set aside as it is, and a new one begins", (_, damage) => {
  const path = written();
  damage(path);
  const bytes = readFileSync(path);
  const keeper = keeperOf(path);
  const { fault } = keeper.begin(NOW, "stopped");
  expect([fault.kind, readFileSync(fault.detail).equals(bytes)]).toEqual(["damaged", true]);
  keeper.begin(NOW, "stopped");
  keeper.write([turn("second")], NOW);
  expect(titles(keeper)).toEqual(["second"]);
});

test("a newer release's file is left alone, and the history is kept in memory", () => {
  const path = written();
  altered(`PRAGMA user_version = ${MIGRATIONS.length + 1}`)(path);
  const bytes = readFileSync(path);
  const keeper = keeperOf(path);
  expect(keeper.begin(NOW, "stopped")).toMatchObject({ fault: { kind: "newer" }, inMemory: true });
  keeper.write([turn("second")], NOW);
  expect([titles(keeper), readFileSync(path).equals(bytes), readdirSync(dirname(path))]).toEqual([
    ["second"],
    true,
    ["history.db"],
  ]);
});

test("a folder that cannot be made costs only the file, which is used once it can be", () => {
  const path = newPath();
  writeFileSync(dirname(path), "");
  const keeper = keeperOf(path);
  expect(keeper.begin(NOW, "stopped")).toMatchObject({ fault: { kind: "unwritable" }, inMemory: true });
  expect(keeper.begin(NOW, "stopped").past).toBeUndefined();
  rmSync(dirname(path));
  expect(keeper.begin(NOW, "unwritten")).toMatchObject({ inMemory: false, past: { run: 1 } });
});

test("a lock refuses a write whole, and the same write passes after it", () => {
  const path = written();
  const [keeper, other] = [keeperOf(path), new Database(path)];
  keeper.begin(NOW, "stopped");
  other.script("BEGIN EXCLUSIVE");
  expect([keeper.write([turn("second")], NOW).fault.kind, read(keeper).fault.kind]).toEqual(["locked", "locked"]);
  other.script("COMMIT");
  expect(keeper.write([turn("second")], NOW)).toEqual({ value: true });
  expect(titles(keeper)).toEqual(["second", "first"]);
  // It holds no lock between its calls.
  other.script("BEGIN EXCLUSIVE; COMMIT");
});

test("a full disk loses nothing that was written", () => {
  const keeper = keeperOf(written());
  keeper.begin(NOW, "stopped");
  const allow = (pages) => keeper.file.attempt((database) => database.rows(`PRAGMA max_page_count = ${pages}`));
  const large = [turn("second"), turn("x".repeat(100_000))];
  allow(1);
  expect([keeper.write(large, NOW).fault.kind, titles(keeper)]).toEqual(["full", ["first"]]);
  allow(10_000);
  keeper.write(large, NOW);
  expect(titles(keeper)).toHaveLength(3);
});

test("of two consoles one writes, and the other takes over when it falls silent", () => {
  const path = newPath();
  const [first, second] = [keeperOf(path), keeperOf(path)];
  first.begin(NOW, "stopped");
  first.write([turn("first")], NOW + 1000);
  expect(second.begin(NOW + 5000, "stopped")).toEqual({ past: undefined, inMemory: false });
  expect(second.write([turn("twice")], NOW + 5000)).toEqual({ value: false });
  expect(second.begin(NOW + 7000, "stopped").past).toBeDefined();
  expect(first.write([turn("late")], NOW + 8000)).toEqual({ value: false });
  second.write([turn("second")], NOW + 8000);
  expect([titles(first), titles(second)]).toEqual(Array(2).fill(["second", "first"]));
});

test("a run does not go on in a file that has taken the place of its own", () => {
  const path = newPath();
  const [first, second] = [keeperOf(path), keeperOf(path)];
  first.begin(NOW, "stopped");
  rmSync(path);
  second.begin(NOW, "stopped");
  expect([first.write([turn("first")], NOW).value, second.write([turn("second")], NOW).value]).toEqual([false, true]);
  expect(titles(first)).toEqual(["second"]);
});

test("before it has seen the fleet, it does not say that no service has a problem", () => {
  const keeper = keeperOf(newPath());
  keeper.begin(NOW, "stopped");
  expect(read(keeper).value.strip).toEqual([]);
});

test("reading alone makes no file, and moves none", () => {
  const path = newPath();
  expect([read(keeperOf(path, { readOnly: true })).fault.kind, existsSync(dirname(path))]).toEqual([
    "unwritable",
    false,
  ]);
});

test("a migration keeps what is stored, and one that fails changes nothing", () => {
  const database = new Database(written());
  const added = "ALTER TABLE turns ADD COLUMN note TEXT DEFAULT 'none'";
  expect(() => migrate(database, [...MIGRATIONS, added, "DROP TABLE absent"])).toThrow("no such table");
  expect(versionOf(database)).toBe(MIGRATIONS.length);
  migrate(database, [...MIGRATIONS, added]);
  expect([versionOf(database), database.rows("SELECT at, note FROM turns")]).toEqual([
    MIGRATIONS.length + 1,
    [{ at: NOW, note: "none" }],
  ]);
});

test("the file stays under its size, and gives up old counts before old problems", () => {
  const [path, maxBytes, service] = [newPath(), 2 ** 20, "shop/cart/MultiClusterService"];
  const keeper = keeperOf(path, { maxBytes });
  keeper.begin(NOW, "stopped");
  keeper.write([turn("first")], NOW);
  const sizes = [];
  for (let hour = 1; hour <= 240; hour++) {
    const now = NOW + hour * 3_600_000;
    const samples = Array.from({ length: 60 }, (_, minute) => ({
      type: "sample",
      service,
      at: now - minute * 60_000,
      counts: JSON.stringify({ health: "healthy", expected: hour * 60 + minute, ready: {}, consumers: [] }),
    }));
    keeper.write([{ type: "sight", from: NOW, to: now }, ...samples], now);
    keeper.tidy(now);
    sizes.push(statSync(path).size);
  }
  const now = NOW + 240 * 3_600_000;
  expect([Math.max(...sizes) <= maxBytes, sizes.some((size, index) => size < sizes[index - 1])]).toEqual([true, true]);
  const { since } = keeper.service(
    { service, alarms: [], from: 0 },
    FULL_SIGHT,
    { now, pending: "stopped" },
    "en",
  ).value;
  expect([since > NOW + DAY_MS, since <= now - DAY_MS, titles(keeper, now)]).toEqual([true, true, ["first"]]);
});
